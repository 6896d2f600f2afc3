// Does Recast and Detour's side of the benchmark, one request at a time, so that the two sides can take turns.
//
// A request is a letter and a list of floats, and so is its answer but for the letter. A list is a 32-bit count
// and then the floats, in the machine's own order. The first float of an answer is the seconds that the work took.
//
//   l corners…           takes a level
//   b cell tile threads  bakes it, in tiles of so many cells; answers the number of polygons
//   r from, to…          finds routes; answers the length of each, or zero
//   c starts…            makes a crowd
//   s steps              steps it; answers the arrivals so far, and then x and z of each agent
#include <DetourNavMeshQuery.h>

#include <chrono>
#include <cstdint>
#include <cstdio>

#include "wanderers.h"

namespace {

using Floats = std::vector<float>;

template <class Work> float seconds(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<float>(std::chrono::steady_clock::now() - began).count();
}

float polygons(const dtNavMesh &mesh) {
  int sum = 0;
  for (int i = 0; i < mesh.getMaxTiles(); i++) {
    if (const dtMeshHeader *header = mesh.getTile(i)->header) sum += header->polyCount;
  }
  return float(sum);
}

// Finding the polygons under the ends is not timed, on either side.
Floats routes(const dtNavMesh *mesh, Floats ends) {
  constexpr int kMost = 1024;
  const float reach[3] = {1, 1, 1};
  const dtQueryFilter filter;
  dtNavMeshQuery query;
  query.init(mesh, 8192);
  std::vector<dtPolyRef> under(ends.size() / 3);
  for (size_t i = 0; i < under.size(); i++) {
    const float given[3] = {ends[3 * i], ends[3 * i + 1], ends[3 * i + 2]};
    query.findNearestPoly(given, reach, &filter, &under[i], &ends[3 * i]);
  }
  Floats answer(1 + under.size() / 2);
  answer[0] = seconds([&] {
    dtPolyRef corridor[kMost];
    float corners[3 * kMost];
    for (size_t i = 0; i < under.size(); i += 2) {
      int length = 0, count = 0;
      query.findPath(under[i], under[i + 1], &ends[3 * i], &ends[3 * i + 3], &filter, corridor, &length, kMost);
      if (length == 0 || corridor[length - 1] != under[i + 1]) continue;
      query.findStraightPath(&ends[3 * i], &ends[3 * i + 3], corridor, length, corners, nullptr, nullptr, &count, kMost);
      for (int k = 1; k < count; k++) answer[1 + i / 2] += dtVdist2D(&corners[3 * k - 3], &corners[3 * k]);
    }
  });
  return answer;
}

Floats step(Wanderers &crowd, int steps) {
  Floats answer{seconds([&] {
    for (int i = 0; i < steps; i++) crowd.step();
  })};
  answer.push_back(float(crowd.arrivals));
  for (int i = 0; i < crowd.size(); i++) answer.insert(answer.end(), {crowd.position(i)[0], crowd.position(i)[2]});
  return answer;
}

}  // namespace

int main() {
  Soup level;
  Owned<dtNavMesh> mesh(nullptr, dtFreeNavMesh);
  std::unique_ptr<Wanderers> crowd;
  for (int request; (request = std::getchar()) != EOF;) {
    uint32_t count = 0;
    if (std::fread(&count, sizeof count, 1, stdin) != 1) return 1;
    Floats given(count), answer{0};
    if (std::fread(given.data(), sizeof(float), count, stdin) != count) return 1;
    switch (request) {
      case 'l':
        level = given;
        break;
      case 'b':
        crowd.reset(), mesh.reset();
        answer[0] = seconds([&] { mesh = bake(level, given[0], int(given[1]), int(given[2])); });
        answer.push_back(polygons(*mesh));
        break;
      case 'r':
        answer = routes(mesh.get(), given);
        break;
      case 'c':
        crowd = std::make_unique<Wanderers>(mesh.get(), given);
        break;
      case 's':
        answer = step(*crowd, int(given[0]));
        break;
      default:
        return 1;
    }
    count = uint32_t(answer.size());
    std::fwrite(&count, sizeof count, 1, stdout);
    std::fwrite(answer.data(), sizeof(float), count, stdout);
    std::fflush(stdout);
  }
}
