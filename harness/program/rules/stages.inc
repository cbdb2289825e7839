// Shaders, programs and texture lookups.
// clang-format off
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
RULE(Stg1, "STG-1", Required, "2.0+", "GLSL 1.20 §7.5, §8.4",
     "gl_TextureMatrix[i] is set i's texture matrix as it stands at the vertex, whether or not unit i is enabled. ftransform leaves the sets alone.")
RULE(Stg2, "STG-2", Required, "ARB_vertex_program, n < U", "its §2.14.3.2, §2.14.4.5.1",
     "state.matrix.texture[n] holds the rows of set n's texture matrix. ARB_position_invariant leaves the sets to the program.")
RULE(Stg3, "STG-3", Required, "2.0+", "GLSL 1.20 §4.1.9, §7.6",
     "Once gl_TexCoord is declared with a size, an index that is not constant picks the same element as a constant one, in either stage.")
RULE(Stg4, "STG-4", Required, "2.0+", "2.1 §2.15.3; GLSL 1.20 §7.3, §7.6",
     "The sets that a shader uses need not be adjacent or start at 0, and its other inputs and outputs do not displace them.")
RULE(Stg5, "STG-5", Required, "3.2+", "GLSL 4.60 §7.1.7; 4.6 §11.3.4",
     "A geometry shader finds each vertex's gl_TexCoord in gl_in, and what it writes to gl_TexCoord goes on with the vertex that it emits.")
RULE(Stg6, "STG-6", Required, "4.0+", "GLSL 4.60 §7.1.7; 4.6 §10.1.15, §11.2.1, §11.2.3",
     "The vertices of a patch carry the sets, and gl_TexCoord passes through both tessellation stages by gl_in and gl_out.")
RULE(Stg7, "STG-7", Required, "4.1+; ARB_separate_shader_objects", "4.6 §7.3, §7.4.1",
     "In a program pipeline, gl_TexCoord joins separable programs to each other and to the fixed function that stands in for a missing one.")
RULE(Stg8, "STG-8", Required, "2.0+; ARB_vertex_program; ARB_fragment_program", "2.1 §2.15.4, §3.11.2; ARB_vertex_program §2.14.3.4; ARB_fragment_program §3.11.3.1",
     "Whatever kind of vertex stage writes coordinate set i, any kind of fragment stage reads it as set i, fixed function included.")
RULE(Stg9, "STG-9", Required, "NV_vertex_program, n < U", "its §2.14.1.1, §2.14.1.5",
     "v[TEXn] holds set n, untransformed, and o[TEXn] goes on as set n.")
RULE(Lkp1, "LKP-1", Required, "3.1+; ARB_texture_rectangle", "its §3.8.8 edit; 4.6 §8.14.2",
     "A rectangle texture is addressed in texels by (s/q, t/q): the division stays, and the scaling by its size goes.")
RULE(Lkp2, "LKP-2", Required, "1.4+", "2.1 §3.8.14; 4.6 §8.23.1; ARB_texture_rectangle §3.8.14 edit",
     "A depth comparison in fixed function takes r/q, clamped to [0, 1], as its reference, for 1D, 2D and rectangle textures alike.")
RULE(Lkp3, "LKP-3", Required, "1.4+; OES_texture_env_crossbar", "2.1 §3.8.13; OES_texture_env_crossbar",
     "The source TEXTUREn of any unit's combiner is unit n's texture, sampled with set n.")
RULE(Lkp4, "LKP-4", Required, "all", "2.1 §3.8.16; ES 1.1 §3.7.13",
     "A unit keeps its own set whichever others are off or incomplete, and whatever its filter and wrap modes. Of its enabled targets the highest decides how the set is used.")
RULE(Lkp5, "LKP-5", Required, "2.0+", "GLSL 1.20 §8.7; GLSL 4.60 §8.9; ARB_texture_rectangle GLSL edits",
     "Each Proj function divides the coordinates and the depth reference by its argument's last component; the others divide nothing. A layer is rounded and never scaled.")
RULE(Lkp6, "LKP-6", Required, "ARB_fragment_program", "its §3.11.6; ARB_fragment_program_shadow §3.11.6",
     "On every target TXP divides s, t and r by q, the depth reference included, and TEX and TXB do not.")
RULE(Lkp7, "LKP-7", Required, "ATI_fragment_shader", "its §3.8.11, table 3.20",
     "SampleMapATI and PassTexCoordATI take (s, t, r) for STR, (s, t, q) for STQ, (s/r, t/r) for STR_DR and (s/q, t/q) for STQ_DQ.")
RULE(Lkp8, "LKP-8", Required, "all", "2.1 §3.4.1; ES 1.1 §3.4.1",
     "Coordinates are interpolated along a line as across a triangle. Its fragments may lie one pixel from the ideal ones.")
RULE(Lkp9, "LKP-9", Required, "NV_fragment_program", "its §3.11.1.1, §3.11.5.38, §3.11.5.40",
     "f[TEXn] holds the fragment's four coordinates for set n. TXP divides s, t and r by q, and TEX does not.")
RULE(Fbk3, "FBK-3", Required, "GL", "2.1 §5.3; 4.6 §21.3",
     "The vertex of a Bitmap, DrawPixels or CopyPixels token carries the raster position's coordinates of set 0.")
