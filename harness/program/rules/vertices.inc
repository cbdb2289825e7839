// How vertices are sent, and the state that keeps or copies the sets.
// clang-format off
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
RULE(Vtx6, "VTX-6", Required, "2.0+", "2.1 §2.7; 4.6 §10.7.2",
     "Generic attribute 0 issues a vertex as Vertex does, with the current sets.")
RULE(Vtx7, "VTX-7", Required, "all", "2.1 §2.6†, §2.7†, §2.14.2†; ES 1.1 §2.7†",
     "Colours, normals, materials and generic attributes of any type may come between setters and vertices, and alter no set.")
RULE(Vtx8, "VTX-8", Required, "all", "2.1 §2.6†, figure 2.2; ES 1.1 §2.6†",
     "Lighting, colour material, fog, polygon offset and stipples have no say in the coordinates of a vertex or a fragment.")
RULE(Vtx9, "VTX-9", Required, "3.2+", "4.6 §10.1.11 to §10.1.14",
     "Without a geometry shader, a primitive with adjacency is drawn from its main vertices, each with its own sets.")
RULE(Clp1, "CLP-1", Required, "all", "2.1 §2.12, §2.14.8; ES 1.1 §2.11",
     "A user clip plane leaves the coordinates of the vertices that it keeps, and interpolates those that it makes.")
RULE(Ply1, "PLY-1", Required, "GL", "2.1 §3.5.4, §5.3",
     "Under PolygonMode LINE or POINT, a polygon's edges and corners carry the coordinates of its vertices.")
RULE(Sel1, "SEL-1", Required, "GL", "2.1 §5.2†; 4.6 §21.2†",
     "Setters and RasterPos work in selection mode, and a change of render mode alters no set.")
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
RULE(Arr10, "ARR-10", Required, "1.4+; IBM_multimode_draw_arrays", "2.1 §2.8; 4.6 §10.4, §13.3.3",
     "Multiple, instanced, base-vertex, indirect and transform feedback draws equal a series of plain ones, so ARR-1 and ARR-2 hold for each of their vertices.")
RULE(Arr11, "ARR-11", Required, "3.1+; NV_primitive_restart", "4.6 §10.3.6; the extension's §2.6 and §2.8 edits",
     "A primitive restart acts as End and then Begin. It issues no vertex and alters no set.")
RULE(Arr12, "ARR-12", Required, "EXT_compiled_vertex_array", "its chapter 2 additions†, third issue",
     "Locking concerns only the arrays' data: each draw still takes the current sets, texgen and matrices as they stand.")
RULE(Arr13, "ARR-13", Required, "GL", "2.1 §2.8, table 2.5",
     "InterleavedArrays sets the client unit's array for a format with T, and disables it for one without. Other units' arrays stay.")
RULE(Arr14, "ARR-14", Required, "GL", "2.1 §6.1.15, tables 6.6-6.8",
     "PopClientAttrib restores each set's array, its enable and the client selector.")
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
RULE(Dl6, "DL-6", Required, "GL", "2.1 §5.4; 4.6 §21.4",
     "ActiveTexture and the commands for matrices, texgen and enables are recorded too, and act when the list runs.")
RULE(Att1, "ATT-1", Required, "GL", "1.3 §6.1.12; 2.1 §6.1.15, table 6.5; 4.6 §21.6",
     "PushAttrib with CURRENT_BIT saves the current and raster coordinates of sets 0 to U-1, whichever unit is active; PopAttrib restores them. Pushes nest.")
RULE(Att2, "ATT-2", ImplementationDefined, "N > U", "2.1 §6.1.15; 3.0 §6.1.18; 4.6 §21.6, table 23.3",
     "For sets U to N-1 the texts disagree: the state table and the words \"all texture units\" include them, but the stated push order stops at U. Expect restoration; report its absence without failing.")
RULE(Att3, "ATT-3", Required, "GL", "2.1 table 6.5; 4.6 table 23.3",
     "No other mask (TEXTURE_BIT included) and no PushClientAttrib saves the sets.")
RULE(Att4, "ATT-4", Required, "GL", "2.1 §6.1.15, tables 6.10, 6.19",
     "TEXTURE_BIT saves every unit's texgen and the active unit, ENABLE_BIT the texgen enables, and TRANSFORM_BIT the matrix mode. No mask saves a texture matrix.")
RULE(Mat1, "MAT-1", Required, "all", "2.1 §2.11.2; 4.6 §12.1.1; ES 1.1 §2.10.2",
     "In TEXTURE mode, each matrix command loads or multiplies on the right the matrix of the unit that is active at that command, not at MatrixMode.")
RULE(Mat2, "MAT-2", Required, "all", "2.1 §2.11.2; ES 1.1 §2.10.2",
     "Each set has its own stack of at least two texture matrices.")
RULE(Mat3, "MAT-3", Required, "EXT_direct_state_access", "its §2.11.2 and §2.11.4 additions",
     "Matrix*EXT with TEXTUREi, MultiTexGen*EXT and EnableIndexedEXT act on set i, and leave the active unit and the matrix mode.")
RULE(Gen1, "GEN-1", Required, "GL", "2.1 §2.11.4; 4.6 §12.1.3",
     "OBJECT_LINEAR takes object coordinates. EYE_LINEAR takes eye coordinates, and a plane multiplied by the inverse of the modelview matrix when the plane was given.")
RULE(Gen2, "GEN-2", Required, "GL; OES_texture_cube_map", "2.1 §2.11.3, §2.11.4; the extension's §2.11.4 edit",
     "SPHERE_MAP gives s and t, and NORMAL_MAP and REFLECTION_MAP s, t and r, from the eye position and the transformed normal, normalised if NORMALIZE is on.")
RULE(Gen3, "GEN-3", Required, "all", "2.1 §2.8, §2.11.3, §5.1",
     "Texgen takes each vertex's own normal, from an array or from AUTO_NORMAL as from Normal, and after RESCALE_NORMAL, which may normalise instead.")
RULE(Evl1, "EVL-1", Required, "GL", "1.3 §5.1; 2.1 §5.1; 4.6 §21.1",
     "An enabled texture map supplies set 0 of evaluated vertices, with the defaults of SET-2. Of several maps, the one with most components wins.")
RULE(Evl2, "EVL-2", Required, "GL", "2.1 §5.1; 4.6 §21.1",
     "Evaluated vertices use the current value for all other sets, and for set 0 if no texture map is enabled.")
RULE(Evl3, "EVL-3", Required, "GL", "2.1 §5.1; 4.6 §21.1",
     "Evaluation leaves every current set unchanged.")
RULE(Evl4, "EVL-4", Required, "GL", "1.3 §5.1; 4.6 §21.1",
     "Map1 and Map2 raise INVALID_OPERATION unless unit 0 is active.")
RULE(Evl5, "EVL-5", Required, "GL", "2.1 §5.1; 4.6 §21.1",
     "EvalPoint, and EvalMesh in each of its modes, equal EvalCoord at points of the grid.")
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
RULE(Ras7, "RAS-7", Required, "GL", "2.1 §3.6.4, §4.3.3; 4.6 §18.3.1",
     "CopyPixels writes its fragments as DrawPixels does, textured from the raster copies.")
