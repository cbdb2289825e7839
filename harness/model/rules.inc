// The rules, each a paraphrase of the Khronos texts. Ids are stable: add new ones, never renumber.
// RULE(name, id, class, applies, source, statement). docs/rules.md explains the terms.
// clang-format off
RULE(Ep1, "EP-1", Required, "1.3+", "1.3 §2.7; 4.6 §10.2.2; gl.xml",
     "32 core setters exist: MultiTexCoord{1234}{sifd}, each in scalar and v form.")
RULE(Ep2, "EP-2", Required, "ARB_multitexture", "1.2.1 §F.2.4; gl.xml aliases",
     "32 setters with the ARB suffix exist; each acts like its core namesake, on the same state.")
RULE(Ep3, "EP-3", Required, "3.3+; ARB_vertex_type_2_10_10_10_rev outside the core profile", "3.3 §2.7; 4.6 §10.2.2; gl.xml",
     "8 packed setters exist, without a suffix: MultiTexCoordP{1234}ui[v].")
RULE(Ep4, "EP-4", Required, "NV_half_float, OES_byte_coordinates, OES_fixed_point, on desktop", "each extension; gl.xml",
     "Each extension adds 8 setters: {1234}h[v]NV, {1234}b[v]OES, {1234}x[v]OES. With EP-1 to EP-3 that makes 96 desktop setters.")
RULE(Ep5, "EP-5", Required, "ES", "ES 1.1 §1.3, §2.7; gl.xml",
     "ES has 4x in both profiles and 4f in Common only. OES_fixed_point adds just 4xOES there; OES_byte_coordinates adds no setter.")
RULE(Ep6, "EP-6", Required, "EXT_direct_state_access", "that extension; gl.xml",
     "MultiTexCoordPointerEXT exists, and with GL 3.0 so does VertexArrayMultiTexCoordOffsetEXT. Both describe arrays and are not setters.")
RULE(Ep7, "EP-7", ImplementationDefined, "GLX", "GLX 1.4 §3.3.12",
     "A lookup may return an address for a command the context lacks. Only the version, profile and extension list establish support.")
RULE(Ep8, "EP-8", Undefined, "core profile; 3.1 without ARB_compatibility", "4.6 §E.2, §E.2.2†; gl.xml",
     "The family is absent from these contexts, and nothing defines the effect of calling it there.")
RULE(Ep9, "EP-9", Required, "3.0 forward-compatible", "3.0 §E.1†",
     "A setter raises INVALID_OPERATION. (The deprecation list names TexCoord* and the state it sets, not this family itself.)")
RULE(Lim1, "LIM-1", Required, "up to 1.5; ES", "1.3 §2.7, table 6.29; 1.5 table 6.30; ES 1.1 table 6.22; 1.2.1 table F.4",
     "N is U, between 2 and 32; ARB_multitexture alone allows 1. MAX_TEXTURE_COORDS is not a query of these versions, but see LIM-3.")
RULE(Lim2, "LIM-2", Required, "2.0+", "2.1 §2.7, table 6.36; 3.0 table 6.50; 4.6 table 23.73",
     "N is MAX_TEXTURE_COORDS: at least 2 in 2.x, at least 8 from 3.0. (The 8 is in the tables; the prose says two even in 4.6.)")
RULE(Lim3, "LIM-3", Required, "ARB_fragment_program, NV_fragment_program, ARB_vertex_shader, ARB_fragment_shader", "each one's vertex specification edit and limits table",
     "These extensions bring MAX_TEXTURE_COORDS (at least 2) to older versions and make it N.")
RULE(Lim4, "LIM-4", Required, "2.0+", "2.1 §2.6, §2.11.2; 4.6 ch. 8 opening, table 23.73",
     "U is at least 2 and exceeds neither N nor MAX_COMBINED_TEXTURE_IMAGE_UNITS.")
RULE(Tgt1, "TGT-1", Required, "all", "1.3 §2.7; 2.1 §2.7; 4.6 §10.2.2; ES 1.1 §2.7",
     "For each i from 0 to N-1, target TEXTURE0 + i (0x84C0 + i) is accepted and writes set i. That includes i >= U.")
RULE(Tgt2, "TGT-2", Required, "all", "2.1 §2.7†; 4.6 §10.2.2†",
     "A setter alters no other set and no other state, the two unit selectors included.")
RULE(Tgt3, "TGT-3", Required, "all", "2.1 §2.7, §2.8, §2.11.2†",
     "The target alone picks the set: ACTIVE_TEXTURE (even at N or above) and CLIENT_ACTIVE_TEXTURE play no part.")
RULE(Tgt4, "TGT-4", Required, "GL", "1.3 §2.7; 4.6 §10.2.2",
     "Each TexCoord* command is the matching setter aimed at TEXTURE0, whichever unit is active.")
RULE(Tgt5, "TGT-5", Undefined, "all", "1.2.1 §F.2.4; 1.3, 1.5, 2.1, 3.0, ES 1.1 §2.7; 4.6 §10.2.2",
     "Any other target (TEXTURE0 + N, a bare index, an unrelated enum) is undefined behaviour. INVALID_ENUM, silence, a write to another set and a crash all conform.")
RULE(Set1, "SET-1", Required, "all", "2.1 table 6.5; 4.6 §10.2.4; ES 1.1 §2.7",
     "In a new context all N sets hold (0, 0, 0, 1).")
RULE(Set2, "SET-2", Required, "GL; ES for size 4", "1.3 §2.7; 4.6 §10.2.2; ES 1.1 §2.7",
     "Sizes 1 to 4 store (s,0,0,1), (s,t,0,1), (s,t,r,1) and (s,t,r,q). Omitted components are overwritten, never kept.")
RULE(Set3, "SET-3", Required, "GL", "2.1 §2.3, §2.7†",
     "A v form equals the scalar form given the array's leading elements in s, t, r, q order, and needs no further elements.")
RULE(Set4, "SET-4", Required, "GL", "2.1 §2.1; 4.6 §2.1",
     "The array is read during the call; changing or freeing it afterwards has no effect.")
RULE(Set5, "SET-5", Required, "GL", "2.1 §2.7†, table 2.4; 4.6 §2.2.1†, table 10.4",
     "Short and int arguments keep their numeric value: 32767 becomes 32767.0, not 1.0.")
RULE(Set6, "SET-6", Required, "all", "2.1 §2.7†, §2.11.2; 4.6 §10.2.2†, §12.1.1",
     "The value is stored as given: no clamp, wrap, divide by q, texgen or texture matrix. A zero or negative q is legal.")
RULE(Set7, "SET-7", Required, "all", "2.1 §2.6, §2.7†",
     "The last write wins and persists, whether or not texturing is enabled or a texture is bound.")
RULE(Set8, "SET-8", Undefined, "GL", "4.6 §2.3.1†",
     "A null or too short array has no defined outcome.")
RULE(Err1, "ERR-1", Required, "all", "2.1 §2.5; 4.6 §2.3.1",
     "A valid call raises no error and leaves an already recorded error in place.")
RULE(Err2, "ERR-2", Required, "GL", "1.3 §2.6.3†, §2.7; 1.5 §2.6.3; 4.6 §10.7.5",
     "Setters are legal both inside and outside Begin/End. (1.3 leaves the family off its list of allowed commands; 1.4 names it.)")
RULE(Err3, "ERR-3", Required, "GL", "2.1 §2.6.3; 4.6 §10.7.5",
     "Inside Begin/End, any Get command and ActiveTexture raise INVALID_OPERATION.")
RULE(Err4, "ERR-4", Required, "all", "2.1 §2.5; 4.6 §2.3.1",
     "A command that raises an error other than OUT_OF_MEMORY changes no set and writes nothing through its pointer.")
RULE(Err5, "ERR-5", Required, "all", "1.5 §2.11.2; 2.1 §2.11.2; 4.6 ch. 8 opening; ES 1.1 §2.10.2",
     "ActiveTexture raises INVALID_ENUM from unit N up; in 2.0+ the bound is the larger of N and MAX_COMBINED_TEXTURE_IMAGE_UNITS. The extensions of LIM-3 widen it likewise.")
RULE(Err6, "ERR-6", Undefined, "4.6; KHR_no_error", "4.6 §2.3.1.1",
     "In a no-error context, whatever would have raised an error is undefined behaviour.")
RULE(Num1, "NUM-1", Required, "all", "1.3 §2.1.1; 4.6 §2.3.4.1; ES 1.1 §2.1.1; OES_fixed_point",
     "Values are good to roughly 1e-5 relative, per operation. Fixed-point implementations owe 2^-15 absolute instead.")
RULE(Num2, "NUM-2", Required, "all", "1.5, 2.0, 3.0, ES 1.1 §2.1.1; 4.6 §2.3.4.1",
     "Magnitudes up to 2^32 are representable from 2.0 on. Up to 1.5, in ES and in fixed point the guarantee is 2^10.")
RULE(Num3, "NUM-3", ImplementationDefined, "all", "2.1 §2.1.1; 4.6 §2.3.4.1",
     "Storage format and rounding are open: doubles and large ints may lose bits, and values beyond NUM-2 need not survive.")
RULE(Num4, "NUM-4", Required, "all", "2.1 §2.1.1, §A.3; 4.6 §2.3.4.1",
     "Every finite value is legal input, negative zero and denormals included: no error, and a repeatable result.")
RULE(Num5, "NUM-5", Undefined, "all", "1.3 §2.1.1; 3.0 §2.1.1; 4.6 §2.3.4.1",
     "What is stored or drawn after a NaN or infinity is unspecified.")
RULE(Num6, "NUM-6", Required, "all", "1.3, 2.1, 3.0, ES 1.1 §2.1.1; 4.6 §2.3.4.1, §2.3.4.6",
     "NaN, infinity and division by a zero q must not interrupt or end the GL.")
RULE(Pck1, "PCK-1", Required, "as EP-3", "4.6 §10.2.2, §10.3.8",
     "Bits 0-9 give s, 10-19 t, 20-29 r and 30-31 q. The uiv forms read a single word at every size.")
RULE(Pck2, "PCK-2", Required, "as EP-3", "4.6 §10.3.8",
     "UNSIGNED_INT_2_10_10_10_REV fields are 0..1023 (q: 0..3); word 0xA007FFFF gives (1023, 511, 512, 2).")
RULE(Pck3, "PCK-3", Required, "as EP-3", "4.6 §10.3.8",
     "INT_2_10_10_10_REV fields are two's complement, -512..511 (q: -2..1); the same word gives (-1, 511, -512, -2).")
RULE(Pck4, "PCK-4", Required, "as EP-3", "ARB_vertex_type_2_10_10_10_rev issue 7; 4.6 §10.2.2†, table 10.4",
     "Fields become floats of equal value, without normalisation.")
RULE(Pck5, "PCK-5", Required, "as EP-3", "3.3 §2.7; 4.6 §10.2.2",
     "P1, P2 and P3 ignore the remaining fields and fill in the defaults of SET-2.")
RULE(Pck6, "PCK-6", Required, "as EP-3", "ARB_vertex_type_2_10_10_10_rev Errors; 4.6 §2.3.1, §10.2.2",
     "Any other type raises INVALID_ENUM and leaves the set as it was.")
RULE(Pck7, "PCK-7", Required, "as EP-3, 4.4+ included", "4.6 §10.2.1, §10.2.2; ARB_vertex_type_10f_11f_11f_rev issue 3",
     "PCK-6 covers UNSIGNED_INT_10F_11F_11F_REV at every size, P3 too: only generic attributes gained that type.")
RULE(Hlf1, "HLF-1", Required, "NV_half_float", "its §2.3 and §2.7 edits",
     "Arguments are 16-bit floats (1 sign, 5 exponent, 10 mantissa bits): 0x3C00 is 1, 0xC000 is -2, 0x7BFF is 65504. SET-2 and NUM-2 apply.")
RULE(Hlf2, "HLF-2", Required, "NV_half_float", "its §2.3 edit; 4.6 §2.3.4.2†",
     "Exponent 0 encodes zero or a denormal (NUM-4); exponent 31 encodes infinity or NaN (NUM-5, NUM-6). No GL interruption follows from either.")
RULE(Fix1, "FIX-1", Required, "ES; OES_fixed_point", "ES 1.1 table 2.2; the extension's §2.3 and §2.7 edits",
     "A fixed argument is a signed 32-bit integer divided by 65536. SET-2 applies, so an omitted q is 1.0.")
RULE(Fix2, "FIX-2", Undefined, "ES; OES_fixed_point", "ES 1.1 §2.1.1; the extension's §2.1.1 edit",
     "A fixed-point overflow or underflow gives an undefined value, though the GL must keep running.")
RULE(Byt1, "BYT-1", Required, "OES_byte_coordinates on desktop", "its §2.7 edit† and GLX Protocol",
     "Byte arguments are signed and keep their value, -128..127. SET-2 applies.")
RULE(Get1, "GET-1", Required, "all", "2.1 §2.7, §6.1.2; 4.6 §12.1.1, table 23.3; ES 1.1 §2.7",
     "CURRENT_TEXTURE_COORDS yields four values, s, t, r, q, from the set that ACTIVE_TEXTURE names (never the client selector).")
RULE(Get2, "GET-2", Required, "all, where the getter exists", "2.1 §6.1.2; 4.6 §2.2.2; ES 1.1 §6.1.2",
     "GetFloatv and GetDoublev return the stored values within NUM-1; GetFixedv returns them scaled by 65536.")
RULE(Get3, "GET-3", Required, "all", "1.3 §6.1.2; 4.6 §2.2.2; ES 1.1 §6.1.2",
     "GetIntegerv (and GetInteger64v from 3.2) rounds to the nearest integer. The scaling used for colours and normals does not apply.")
RULE(Get4, "GET-4", Required, "all", "2.1 §6.1.2; 4.6 §2.2.2",
     "A stored value too large for the result type comes back as the closest value of that type. For ints this is testable only from 2.0 (NUM-2).")
RULE(Get5, "GET-5", ImplementationDefined, "all", "2.1 §6.1.2†; 4.6 §2.2.2†",
     "A value halfway between two integers may round to either.")
RULE(Get6, "GET-6", Required, "all", "2.1 §6.1.2; 4.6 §2.2.2",
     "GetBooleanv gives FALSE for a zero component and TRUE for any other, 0.25 included.")
RULE(Get7, "GET-7", Required, "2.0+; LIM-3 extensions", "2.1 §2.11.2; 3.0 §2.12.2; 4.6 §12.1.1; ARB_fragment_program Errors",
     "With the active unit at N or above, querying the current or raster coordinates raises INVALID_OPERATION. Reachable only if ERR-5 admits such a unit.")
RULE(Get8, "GET-8", Required, "EXT_direct_state_access", "its chapter 6 additions",
     "Get*IndexedvEXT with index i reads set i (current or raster) and leaves ACTIVE_TEXTURE unchanged.")
RULE(Vtx1, "VTX-1", Required, "GL", "2.1 §2.6, §2.7; 4.6 §10.7.3",
     "A vertex takes each set as it stands when the vertex is issued; later writes do not reach it.")
RULE(Vtx2, "VTX-2", Required, "GL", "2.1 §2.6†; 4.6 §10.7.3†",
     "A set not written for a vertex carries over, even from before Begin, and even if first written midway through a primitive.")
RULE(Vtx3, "VTX-3", Required, "GL", "2.1 §2.7†; 4.6 §10.2.2†",
     "After End each set holds its last write, even one made after the final vertex or in a pair with no vertices. A setter emits no vertex.")
RULE(Vtx4, "VTX-4", Required, "GL", "2.1 §2.7†",
     "Sizes, types and the order of sets may vary freely from one vertex to the next.")
RULE(Vtx5, "VTX-5", Required, "GL", "2.1 §2.10; 4.6 §10.8",
     "Rect gives all four corners the current sets and changes none of them.")
RULE(Arr1, "ARR-1", Required, "all", "1.3 §2.8; 2.1 §2.8; 4.6 §10.4†; ES 1.1 §2.8",
     "In an array draw, a set whose array is disabled supplies its current value to every vertex and keeps that value.")
RULE(Arr2, "ARR-2", Required, "all", "2.1 §2.8; 4.6 §10.3.3, §10.7.4; ES 1.1 §2.8",
     "An enabled array feeds its own set in place of the current value, unnormalised and with the defaults of SET-2.")
RULE(Arr3, "ARR-3", Undefined, "up to 4.2; ES", "1.3, 2.1, 3.0, ES 1.1 §2.8; 3.3, 4.0 §2.8.2",
     "After an array draw, a set whose array was enabled holds an unknown value until it is written again.")
RULE(Arr4, "ARR-4", Required, "4.3+", "4.3 §10.5; 4.6 §10.4",
     "After an array draw, a set whose array was enabled still holds its earlier value.")
RULE(Arr5, "ARR-5", Required, "GL", "2.1 §2.8; 4.6 §10.7.4",
     "ArrayElement acts as a setter call for each enabled array, so it does update those sets.")
RULE(Arr6, "ARR-6", Required, "all", "1.3 §2.8; 2.1 §2.8; 4.6 §10.3.3",
     "ClientActiveTexture picks the set for TexCoordPointer, InterleavedArrays and the array enable. From unit N up it raises INVALID_ENUM.")
RULE(Arr7, "ARR-7", Required, "all", "2.1, 3.0, ES 1.1 table 2.4; 3.3 §2.8; 4.6 table 10.4",
     "Arrays take sizes 1-4 of short, int, float and double, half from 3.0, and packed from 3.3 (size 4; sizes 1-3 raise INVALID_OPERATION). ES takes sizes 2-4 of byte, short, fixed and float.")
RULE(Arr8, "ARR-8", Required, "EXT_direct_state_access", "its §2.8 and §2.9 additions",
     "The commands of EP-6 act as TexCoordPointer on the named unit (and named array object and buffer). The client selector ends up unchanged.")
RULE(Arr9, "ARR-9", Required, "3.0+", "3.0 §2.10†, tables 6.5-6.9; 4.6 tables 23.3-23.7",
     "Current sets are not vertex array object state: binding another object leaves them alone.")
RULE(Dl1, "DL-1", Required, "GL", "2.1 §5.4; 4.6 §21.4",
     "Under COMPILE a setter is recorded and changes no set. Under COMPILE_AND_EXECUTE it is recorded and also takes effect.")
RULE(Dl2, "DL-2", Required, "GL", "2.1 §2.6.3, §5.4; 4.6 §21.4",
     "Calling a list, nested or inside Begin/End, equals issuing its setters in order. Their values outlast the call.")
RULE(Dl3, "DL-3", Required, "GL", "2.1 §5.4; 4.6 §21.4",
     "v arguments and array data are copied when the list is compiled.")
RULE(Dl4, "DL-4", Required, "GL", "2.1 §5.4†; 4.6 §21.4†",
     "A set that the list has not yet written reaches the list's vertices with its value at call time, not at compile time.")
RULE(Dl5, "DL-5", Required, "GL", "1.3, 2.1, 4.6 appendix B item 9",
     "A recorded command's error (PCK-6, say) is raised each time the list runs. Silence during COMPILE is only worded as \"should\".")
RULE(Att1, "ATT-1", Required, "GL", "1.3 §6.1.12; 2.1 §6.1.15, table 6.5; 4.6 §21.6",
     "PushAttrib with CURRENT_BIT saves the current and raster coordinates of sets 0 to U-1, whichever unit is active; PopAttrib restores them. Pushes nest.")
RULE(Att2, "ATT-2", ImplementationDefined, "N > U", "2.1 §6.1.15; 3.0 §6.1.18; 4.6 §21.6, table 23.3",
     "For sets U to N-1 the texts disagree: the state table and the words \"all texture units\" include them, but the stated push order stops at U. Expect restoration; report its absence without failing.")
RULE(Att3, "ATT-3", Required, "GL", "2.1 table 6.5; 4.6 table 23.3",
     "No other mask (TEXTURE_BIT included) and no PushClientAttrib saves the sets.")
RULE(Evl1, "EVL-1", Required, "GL", "1.3 §5.1; 2.1 §5.1; 4.6 §21.1",
     "An enabled texture map supplies set 0 of evaluated vertices, with the defaults of SET-2. Of several maps, the one with most components wins.")
RULE(Evl2, "EVL-2", Required, "GL", "2.1 §5.1; 4.6 §21.1",
     "Evaluated vertices use the current value for all other sets, and for set 0 if no texture map is enabled.")
RULE(Evl3, "EVL-3", Required, "GL", "2.1 §5.1; 4.6 §21.1",
     "Evaluation leaves every current set unchanged.")
RULE(Evl4, "EVL-4", Required, "GL", "1.3 §5.1; 4.6 §21.1",
     "Map1 and Map2 raise INVALID_OPERATION unless unit 0 is active.")
RULE(Fbk1, "FBK-1", Required, "GL", "1.3 §5.3; 2.1 §5.3; 4.6 §21.3",
     "The two *_COLOR_TEXTURE feedback types report four coordinates per vertex, always those of set 0.")
RULE(Fbk2, "FBK-2", Required, "GL", "2.1 §2.11.2, §5.3†; 4.6 §21.3†",
     "Reported values have been through texgen, the texture matrix and clipping, but not the divide by q.")
RULE(Ctx1, "CTX-1", Required, "all", "2.1 §2.1†; 4.6 §2.1†; GLX 1.4 §2.2",
     "Each context has its own sets, even within a share group. They survive switching contexts and moving one to another thread.")
RULE(Ctx2, "CTX-2", Required, "all", "GLX 1.4 §2.2†, §2.4; 4.6 §2.6.14†",
     "A setter affects only the calling thread's current context. A shared list writes the sets of the context that calls it.")
RULE(Ctx3, "CTX-3", Undefined, "all", "2.1 §2.1; 4.6 §2.1",
     "A call without a current context is undefined behaviour.")
RULE(Ctx4, "CTX-4", Required, "GLX", "GLX 1.4 §3.3.7",
     "glXCopyContext with CURRENT_BIT copies the sets that ATT-1 covers.")
RULE(Ras1, "RAS-1", Required, "GL", "1.3 §2.12; 2.1 §2.13; 4.6 §14.7",
     "Each set has a raster copy, initially (0, 0, 0, 1), read as CURRENT_RASTER_TEXTURE_COORDS for the active unit. A setter alone never changes it.")
RULE(Ras2, "RAS-2", Required, "GL", "1.3 §2.12; 2.1 §2.13; 4.6 §14.7",
     "RasterPos fills each raster copy as for a vertex: texgen, then that set's matrix, with no divide by q. The current sets stay as they were.")
RULE(Ras3, "RAS-3", Required, "1.4+", "1.4 §2.12; 2.1 §2.13; 4.6 §14.7",
     "WindowPos copies the current sets unchanged, skipping texgen and the matrices.")
RULE(Ras4, "RAS-4", Undefined, "GL", "2.1 §2.13; 4.6 §14.7",
     "If the RasterPos point is clipped away, the raster copies are unknown.")
RULE(Ras5, "RAS-5", Required, "2.0+; ARB_vertex_program", "2.1 §2.13; 4.6 §14.7; the extension's §2.12 edit",
     "With a vertex shader or program active, RasterPos runs it and stores the coordinates it writes. Those it leaves unwritten are undefined.")
RULE(Ras6, "RAS-6", Required, "GL", "1.3 §3.6.4, §3.7; 2.1 §3.6.4, §3.7; 4.6 §14.8, §18.1.2",
     "Every fragment of a Bitmap or DrawPixels is textured from the raster copies (PIX-4 applies), not from the current sets.")
RULE(Sh1, "SH-1", Required, "2.0+", "GLSL 1.20 §7.3; GLSL 4.50 §7.2; 2.1 §2.15.3, §2.15.4",
     "Vertex input gl_MultiTexCoord<i> is set i as a vec4, for i below both 8 and N. Texgen and the texture matrix are not applied.")
RULE(Sh2, "SH-2", Required, "2.0+", "GLSL 1.20 §7.6; 2.1 §3.8",
     "Fragment input gl_TexCoord[i] is the interpolated, undivided vertex shader output or, without a vertex shader, the fixed-function result for set i.")
RULE(Sh3, "SH-3", Required, "2.0+", "GLSL 1.20 §7.4†; GLSL 1.30 §7.4",
     "gl_MaxTextureCoords equals N: at least 2 in GLSL 1.10 and 1.20, at least 8 from 1.30.")
RULE(Sh4, "SH-4", Undefined, "2.0+", "GLSL 1.20 §7.6",
     "A gl_TexCoord element that a later stage uses but the vertex shader never wrote has no defined value.")
RULE(Sh5, "SH-5", Required, "2.0+", "GLSL 1.20 §8.7",
     "texture2D does not divide. texture2DProj on a vec4 divides s and t by q and ignores r.")
RULE(Arb1, "ARB-1", Required, "ARB_vertex_program, n < U", "its §2.10 edit, §2.14.3.1",
     "vertex.texcoord[n] holds set n, untransformed, in x, y, z, w. Without an index it is set 0.")
RULE(Arb2, "ARB-2", ImplementationDefined, "ARB_vertex_program, N > U", "its §2.14.2; ARB_fragment_program §3.11.2",
     "The vertex program grammar stops n at U-1, while the fragment program grammar goes to N-1. Whether a vertex program loads for U <= n < N cannot be relied on.")
RULE(Arb3, "ARB-3", Required, "ARB_fragment_program", "its §3.11.3.1, §3.11.6.1, §3.11.6.2",
     "fragment.texcoord[n] holds the fragment's four coordinates for set n < N. TXP divides by q (undefined for q <= 0); TEX does not.")
RULE(Arb4, "ARB-4", Undefined, "ARB_vertex_program", "its §2.14.3.4",
     "Components of result.texcoord[n] that a program does not write have no defined value.")
RULE(Ali1, "ALI-1", Required, "2.0+; ARB_vertex_shader", "2.1 §2.7; 4.6 §10.2.1; ARB_vertex_shader Interactions",
     "Generic attributes and sets are separate: writing attribute 8 + i leaves set i alone, and the reverse. But see ALI-4.")
RULE(Ali2, "ALI-2", Undefined, "ARB_vertex_program without 2.0, ARB_vertex_shader or NV_vertex_program", "its §2.7 edit, table X.1",
     "Writing set i leaves generic attribute 8 + i unknown, and the reverse.")
RULE(Ali3, "ALI-3", Required, "NV_vertex_program", "its §2.14.1.6, table X.2",
     "NV attribute 8 + i is set i, for i below both 8 and N: a write through either name shows through the other.")
RULE(Ali4, "ALI-4", ImplementationDefined, "NV_vertex_program with 2.0+ or ARB_vertex_shader", "ARB_vertex_program Interactions; 2.1 §2.7",
     "NV_vertex_program shares its attributes with the ARB ones, which contradicts ALI-1. With both in force, non-NV generic calls may or may not alias the sets.")
RULE(Ali5, "ALI-5", Required, "ARB_vertex_program", "its §2.14.2, table X.2.1; ARB_vertex_shader Interactions",
     "A program binding both vertex.texcoord[n] and vertex.attrib[8+n] fails to load, with INVALID_OPERATION, even where ALI-1 holds.")
RULE(Xfb1, "XFB-1", Required, "3.0+", "3.0 §2.15†, §2.20.3; 4.6 §11.1.2.1, §13.3",
     "An output copied from gl_MultiTexCoord<i>, user-defined or built-in, is captured per vertex with that set's value, for Begin/End and array draws alike.")
RULE(Xfb2, "XFB-2", Required, "3.0+", "3.0 §2.15; 4.6 §13.3.2",
     "Fixed-function coordinates cannot be captured: BeginTransformFeedback without a program raises INVALID_OPERATION.")
RULE(Pix1, "PIX-1", Required, "all", "2.1 §3.8.16; 4.6 §16.2; ES 1.1 §3.7.13",
     "Enabled unit i < U samples with set i and no other. Units from U up never texture (4.6 also makes enabling them INVALID_OPERATION).")
RULE(Pix2, "PIX-2", Required, "all", "1.3 §2.10.2; 4.6 §12.1.1; ES 1.1 §2.10.2",
     "Each set is multiplied, as a column (s, t, r, q), by its own texture matrix as that stands when the vertex is issued.")
RULE(Pix3, "PIX-3", Required, "GL", "2.1 §2.11.2, §2.11.4; 4.6 §12.1.3",
     "Texgen replaces just the enabled components of its own set, ahead of the matrix. The rest come from the current set, which is unchanged.")
RULE(Pix4, "PIX-4", Required, "all", "1.3 §3.3, §3.5.1; 2.1 §3.8; 4.6 ch. 8 opening; ES 1.1 §3.5.1",
     "Lookups use (s/q, t/q, r/q), divided per fragment after interpolation (older versions: see PIX-7). Scaling all four by one positive factor gives the same lookup.")
RULE(Pix5, "PIX-5", Undefined, "all, except PIX-6", "1.3 §3.5.1; 2.1 §3.8; 4.6 ch. 8 opening; ES 1.1 §3.5.1",
     "The lookup is undefined where q <= 0 after the matrix. Up to 1.5 and in ES, one such vertex spoils the whole triangle.")
RULE(Pix6, "PIX-6", Required, "1.3+", "1.3, 2.1 §3.8.6; 4.6 ch. 8 opening, §8.13",
     "Cube maps take (s, t, r) as a direction, and a positive q has no effect. 4.6 ignores q outright; older texts do not clearly exempt q <= 0.")
RULE(Pix7, "PIX-7", Required, "all", "1.3 §3.5.1; 2.1 §3.5.1, §5.6; 4.6 §14.6.1; ES 1.1 §3.5.1",
     "Coordinates are interpolated across a triangle with perspective correction, at fragment centres. Up to 1.5 and in ES a linear approximation is tolerated, so use equal clip w and equal q there. Set PERSPECTIVE_CORRECTION_HINT to NICEST.")
RULE(Pix8, "PIX-8", Required, "all", "2.1 §2.14.7†; 4.6 §13.6†",
     "ShadeModel(FLAT) does not flatten texture coordinates.")
RULE(Pix9, "PIX-9", Required, "all", "2.1 §2.14.8; 4.6 §13.7.1; ES 1.1 §2.12.7",
     "A vertex made by clipping gets coordinates interpolated linearly along the clipped edge.")
RULE(Pix10, "PIX-10", Required, "all; sprites 2.0+ and ES", "1.3 §3.3; 2.1 §3.3.1; 4.6 §14.4.1",
     "All fragments of a point share its vertex's coordinates, except in sets with COORD_REPLACE on while point sprites are enabled.")
RULE(Pix11, "PIX-11", Required, "all", "2.1 §A.3; 4.6 §A.3",
     "The same commands from the same state give the same pixels on one implementation.")
RULE(Pix12, "PIX-12", ImplementationDefined, "all", "2.1 §3.5.1, §3.8.8, §6.2, appendix A",
     "Exact pixels, the level-of-detail estimate and interpolation inside quads and polygons may differ between implementations. Only 4 subpixel bits are promised.")
