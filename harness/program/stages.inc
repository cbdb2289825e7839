// The vertex sides, plainest first.
// STAGE(name, the control that it shares, language, what it applies to a set, the primitive that it takes,
//       whether it is in a program pipeline, feature, rule, how failures word it)
// clang-format off
STAGE(Fixed, "", Fixed, All, Any, false, Family, Sh2, "")
STAGE(Glsl, "Glsl", Glsl, None, Any, false, Gl20, Sh1, "under a vertex shader")
STAGE(ArbProgram, "VertexProgram", Arb, None, Any, false, VertexProgram, Arb1, "under a vertex program")
STAGE(GlslMatrix, "Glsl", Glsl, Matrix, Any, false, Gl20, Stg1, "under a vertex shader with gl_TextureMatrix and ftransform")
STAGE(ArbMatrix, "VertexProgram", Arb, Matrix, Any, false, VertexProgram, Stg2, "under a position-invariant program with state.matrix.texture")
STAGE(GlslIndexed, "Glsl", Glsl, None, Any, false, Gl20, Stg3, "under a vertex shader that indexes gl_TexCoord by a uniform")
STAGE(GlslCrowded, "Glsl", Glsl, None, Any, false, Gl20, Stg4, "under a vertex shader with other inputs and outputs")
STAGE(GeometryPoints, "Geometry", Glsl, None, Points, false, Gl32, Stg5, "behind a geometry shader of points")
STAGE(GeometryLines, "Geometry", Glsl, None, Lines, false, Gl32, Stg5, "behind a geometry shader of lines")
STAGE(GeometryTriangles, "Geometry", Glsl, None, Triangles, false, Gl32, Stg5, "behind a geometry shader of triangles")
STAGE(Tessellation, "Tessellation", Glsl, None, Patches, false, Gl40, Stg6, "behind a tessellation evaluation shader")
STAGE(TessellationControl, "Tessellation", Glsl, None, Patches, false, Gl40, Stg6, "behind both tessellation shaders")
STAGE(Separable, "Separable", Glsl, None, Any, true, Separable, Stg7, "under a separable vertex shader")
STAGE(FixedInPipeline, "Separable", Fixed, All, Any, true, Separable, Stg7, "in a program pipeline without a vertex shader")
STAGE(NvProgram, "NvVertexProgram", Nv, None, Any, false, NvVertexProgram, Stg9, "under an NV vertex program")
