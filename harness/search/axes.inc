// The values of the pipeline's axes, plainest first: VALUE(name, the feature that it needs).
// path_program.cpp gives each its commands, and path.cpp says which go together.
// clang-format off

// How vertices are sent.
AXIS(Submission,
     VALUE(BeginEnd, Desktop)
     VALUE(AttributeZero, Gl20)
     VALUE(RestartNv, NvRestart)
     VALUE(List, Desktop)
     VALUE(ExecutedList, Desktop)
     VALUE(ListInPrimitive, Desktop)
     VALUE(EvalCoord, Desktop)
     VALUE(EvalMesh, Desktop)
     VALUE(Rect, Desktop)
     VALUE(PixelRectangle, Desktop)
     VALUE(DrawArrays, Family)  // those from here on read arrays
     VALUE(DrawElements, Family)
     VALUE(ArrayElement, Desktop)
     VALUE(ListOfArrays, Desktop)
     VALUE(MultiDraw, Gl14)
     VALUE(Instanced, Gl31)
     VALUE(BaseVertex, Gl32)
     VALUE(Indirect, Gl40)
     VALUE(Restart, Gl31)
     VALUE(Locked, LockedArrays)
     VALUE(CapturedCount, Gl40))

// Where the set's values come from.
AXIS(Supply,
     VALUE(Current, Family)  // written before the primitive
     VALUE(EachVertex, Desktop)
     VALUE(Midway, Desktop)
     VALUE(Map, Desktop)
     VALUE(CurrentBesideBuffers, Buffers)  // those from here on are for array draws
     VALUE(CurrentInObject, Gl30)
     VALUE(CurrentAfterArray, Family)
     VALUE(ClientArray, Family)  // those from here on are arrays
     VALUE(BufferArray, Buffers)
     VALUE(BufferBesideClientArrays, Buffers)
     VALUE(ArrayInObject, Gl30)
     VALUE(Interleaved, Desktop))

AXIS(Primitive,
     VALUE(Points, Family)
     VALUE(Lines, Family)
     VALUE(LineLoop, Family)
     VALUE(LineStrip, Family)
     VALUE(Triangles, Family)
     VALUE(TriangleStrip, Family)
     VALUE(TriangleFan, Family)
     VALUE(Quads, Desktop)
     VALUE(QuadStrip, Desktop)
     VALUE(Polygon, Desktop)
     VALUE(Patches, Gl40)
     VALUE(LinesAdjacency, Gl32)
     VALUE(LineStripAdjacency, Gl32)
     VALUE(TrianglesAdjacency, Gl32)
     VALUE(TriangleStripAdjacency, Gl32))

// Which set is watched.
AXIS(Unit,
     VALUE(First, Family)
     VALUE(Second, Family)
     VALUE(Last, Family))

// Only the size 4 gives q, which is then never 1.
AXIS(Size,
     VALUE(Four, Family)
     VALUE(Two, Family)
     VALUE(Three, Family)
     VALUE(One, Desktop))

// What fixed function does to the set, and shaders must not.
AXIS(Transform,
     VALUE(None, Family)
     VALUE(Translate, Family)
     VALUE(ScaleAndRotate, Family)
     VALUE(Projective, Family)
     VALUE(ObjectLinear, Desktop)
     VALUE(EyeLinear, Desktop)
     VALUE(SphereMap, Desktop)  // those from here on read the normal
     VALUE(NormalMap, CubeMaps)
     VALUE(ReflectionMap, CubeMaps)
     VALUE(MixedTexGen, Gl13))

// State that is on. Only texgen from normals may notice any of it.
AXIS(State,
     VALUE(None, Family)
     VALUE(Lighting, Family)
     VALUE(Fog, Family)
     VALUE(FlatShading, Family)
     VALUE(Modelview, Family)
     VALUE(OtherUnitActive, Family)
     VALUE(Sprites, Sprites)
     VALUE(StipplesAndOffset, Desktop)
     VALUE(ClipPlane, Family)
     VALUE(PolygonLines, Desktop)
     VALUE(PolygonPoints, Desktop)
     VALUE(Normalize, Family))

// What else the vertices carry.
AXIS(Neighbour,
     VALUE(None, Family)
     VALUE(OtherSet, Family)
     VALUE(AllSets, Family)
     VALUE(OtherSetFromArray, Family)
     VALUE(OtherSetTransformed, Family)
     VALUE(Colours, Family)
     VALUE(Normals, Family)
     VALUE(GenericAttribute, Gl20)
     VALUE(Materials, Desktop))

// When and how the transform and the state arrive. Every path draws twice.
AXIS(Order,
     VALUE(BeforeDrawing, Family)
     VALUE(AfterCoordinates, Family)
     VALUE(BetweenDraws, Family)
     VALUE(UndoneBetweenDraws, Family)
     VALUE(MatrixModeFirst, Family)
     VALUE(AfterUnwatchedDraw, Family)
     VALUE(ByList, Desktop)
     VALUE(ByPop, Desktop)
     VALUE(AfterSelection, Desktop)
     VALUE(DirectStateAccess, DirectStateAccess))
