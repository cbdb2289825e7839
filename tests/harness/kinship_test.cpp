// Pairs of shortest programs, as triage gave them for Mesa and for the faulty driver.
#include <gtest/gtest.h>

#include "harness/triage/grouping.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

struct TwoPatterns {
  const char* name;
  bool oneDefect;
  std::string first;
  std::string second;
};

const std::string kWatch = "watch,Feedback,set=1 ";
const std::string kWrite = "set,glMultiTexCoord4f,1,2,3,4 ";
const std::string kOtherWrite = "set,glMultiTexCoord4f,5,6,7,8 ";
const std::string kVertex = "vertex,0.8515625,0.0078125,0,1 ";
const std::string kPoint = "begin " + kVertex + "end ";
const std::string kRaster = "raster-pos,0.8515625,0.0078125,0,1 ";
const std::string kQuery = "query,GetFloatv ";
const std::string kMatrix = "matrix,matrix=Dense ";

const TwoPatterns kPairs[] = {
    {"OneCauseThroughTwoReadings", true, kWatch + kWrite + kMatrix + kPoint + "collect @mistransformed:6:1:0",
     kWrite + kMatrix + kRaster + "query,GetFloatv,raster=yes @mistransformed:3:0:0 @only:3.raster=yes"},
    {"OneCauseButOnlyInFeedback", false,
     kWatch + kWrite + kMatrix + kPoint + "collect @mistransformed:6:1:0 @only:0.observer=Feedback",
     kWrite + kMatrix + kRaster + "query,GetFloatv,raster=yes @mistransformed:3:0:0 @only:3.raster=yes"},
    {"BrokenFeedback", true, kWatch + kWrite + kPoint + "collect @defaulted:5:1:0 @only:0.observer=Feedback",
     kWatch + "texgen,components=8 " + kPoint + "collect @initial:5:-1:0 @only:0.observer=Feedback"},
    {"TwoCommandsThatCallDisable", true,
     kWrite + "switch,Lighting " + kQuery + "@initial:2:0:0 @only:1.enabled=no",
     kWrite + "map,dimensions=1 disable-maps " + kQuery + "@initial:3:0:0"},
    {"TwoCommandsThatShareNoCall", false,
     kWrite + "switch,Lighting " + kQuery + "@initial:2:0:0 @only:1.enabled=no",
     kWrite + "material " + kQuery + "@initial:2:0:0"},
    {"OnlyTheSameHighSet", false,
     "set,glMultiTexCoord4f,set=7,1,2,3,4 material query,GetFloatv,set=7 @initial:2:0:7 @only:2.set=7",
     "set,glMultiTexCoord4f,set=7,1,2,3,4 push,Current pop query,GetFloatv,set=7 @initial:3:0:7 "
     "@only:3.set=7"},
    {"ExecutedAndCalledList", true,
     kWrite + "new-list,list=1 set,glMultiTexCoord1f,5,6,7,8 end-list call-list,list=1 " + kQuery +
         "@kept:5:2:0",
     "new-list,list=1,execute=yes " + kWrite + "set,glMultiTexCoord1f,5,6,7,8 end-list " + kQuery +
         "@kept:4:2:0 @only:0.execute=yes"},
    {"NestedLists", true,
     "new-list,list=1 " + kWrite +
         "end-list new-list,list=2 begin call-list,list=1 end end-list call-list,list=2 " + kQuery +
         "@initial:9:1:0",
     "new-list,list=1 end end-list new-list,list=2,execute=yes begin call-list,list=1 end-list " + kQuery +
         "@unwritten:7:-1:0 @only:3.execute=yes"},
    {"ShaderOnEitherSide", true,
     "watch,Fragments,set=1 " + kWrite + kMatrix + kPoint +
         "collect @untransformed:6:1:0 @not:0.observer=Feedback @only:0.stage=Fixed",
     "watch,Feedback,set=1,stage=GlslMatrix " + kWrite + kMatrix + kPoint +
         "collect @untransformed:6:1:0 @only:0.stage=GlslMatrix"},
    {"LateWriteInTwoPrimitives", true,
     kWatch + "begin " + kVertex + kWrite + "end collect @stale:5:-1:0 @only:1.primitive=POINTS",
     kWatch + "begin,primitive=LINES " + kVertex + kVertex + kWrite +
         "end collect @stale:6:-1:0 @not:1.primitive=POINTS"},
    {"CrashInOneSetUpCall", true, "misuse,AliasedProgramInputs @crash:0:-1:-1 @function=glProgramStringARB",
     "watch,Feedback,set=1,stage=ArbProgram collect @crash:0:-1:-1 @only:0.stage=ArbProgram "
     "@function=glProgramStringARB"},
    {"TwoErrorsThatAreNotRaised", false,
     "active-texture,set=1 misuse,MapOnOtherUnit check-error @no-error:2:-1:-1 "
     "@only:1.misuse=MapOnOtherUnit|AliasedProgramInputs",
     "misuse,AliasedProgramInputs check-error @no-error:1:-1:-1 @only:0.misuse=AliasedProgramInputs"},
    {"RectAndAnotherDraw", false, kWrite + "rect,-0.5,-0.5,0.5,0.25 " + kQuery + "@initial:2:0:0",
     kWatch + "positions,enabled=yes lock draw,DrawArrays,vertices=1 " + kWrite +
         "draw,DrawArrays,vertices=1 collect @initial:6:4:0"},
    {"QueryThatSpoils", true, kWrite + kQuery + kQuery + "@defaulted:2:0:0 @only:2.raster=no",
     kWrite + kQuery + kRaster + "query,GetFloatv,raster=yes @defaulted:3:0:0"},
    {"PopAndAlternatingSizes", false, "push,Current " + kWrite + "pop " + kQuery + "@stale:3:-1:0",
     kWrite + "set,glMultiTexCoord1f,5,6,7,8 " + kOtherWrite + kQuery + "@kept:3:2:0"}};

class Kinship : public testing::TestWithParam<TwoPatterns> {};

TEST_P(Kinship, HoldsInEitherOrder) {
  const Capabilities capabilities = contextOf("4.6");
  const TwoPatterns& pair = GetParam();
  for (const auto& [earlier, later] : {std::pair(pair.first, pair.second), {pair.second, pair.first}}) {
    KnownPatterns known(capabilities);
    known.add({"earlier", "", "", {earlier}}, false);
    EXPECT_EQ(known.relatedTo(parsePattern(later), true) != nullptr, pair.oneDefect) << "after " << earlier;
  }
}

INSTANTIATE_TEST_SUITE_P(, Kinship, testing::ValuesIn(kPairs),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace texcoord
