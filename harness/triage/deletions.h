// Which commands a shrinker should try to remove together. All are given by their indices.
#pragma once

#include <functional>
#include <vector>

#include "harness/observe/judge.h"

namespace texcoord {

// Guesses that each remove most of a program, likeliest first.
std::vector<std::vector<int>> boldDeletions(const Program& program, const Mismatch& mismatch);

// Each family is a list of like groups, such as all setters, or all Begin/End pairs with what they enclose.
int deletionFamilies();
std::vector<std::vector<int>> deletionGroups(const Program& program, int family);

// Offers each pair and triple of a short program, until one is taken.
bool forEachSmallDeletion(int size, const std::function<bool(std::vector<int>)>& offer);

}  // namespace texcoord
