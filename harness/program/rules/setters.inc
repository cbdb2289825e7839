// Entry points, what they store, and queries.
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
     "Get*IndexedvEXT, and from 3.0 Get*i_v, with index i reads set i (current or raster) and leaves ACTIVE_TEXTURE unchanged.")
