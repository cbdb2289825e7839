// Which commands the minimiser should try to remove together. All are given by their indices.
#pragma once

#include <functional>
#include <vector>

#include "harness/triage/failure.h"

namespace texcoord {

Program without(const Program& program, const std::vector<int>& indices);

// Guesses that each remove much of a program, likeliest first.
inline constexpr int kBoldDeletions = 4;
std::vector<int> boldDeletion(const Failure& failure, int guess);

// Each family is a list of like groups, such as all setters, or all Begin/End pairs with what they enclose.
int deletionFamilies();
std::vector<std::vector<int>> deletionGroups(const Program& program, int family);

// Offers each pair and triple of a short program, until one is taken.
bool forEachSmallDeletion(int size, const std::function<bool(const std::vector<int>&)>& offer);

}  // namespace texcoord
