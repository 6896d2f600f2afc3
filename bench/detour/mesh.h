// Bakes triangles into a tiled Detour mesh with Recast, by the stages and settings of its tiled sample.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <thread>
#include <vector>

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// Three corners a triangle, three floats a corner.
using Soup = std::vector<float>;

constexpr float kRadius = 0.3f, kHeight = 1.8f, kClimb = 0.4f, kSlope = 45, kCellHeight = 0.1f;

struct Tile {
  int x = 0, z = 0;
  Soup soup;
  unsigned char *data = nullptr;
  int size = 0;
};

inline void bakeTile(Tile &tile, const float *low, const float *high, float cell, int tileCells) {
  rcContext context(false);
  const int radius = int(std::ceil(kRadius / cell - 1e-3f)), height = int(std::ceil(kHeight / kCellHeight - 1e-3f));
  const int climb = int(kClimb / kCellHeight + 1e-3f), border = radius + 3, side = tileCells + 2 * border;
  const float from[3] = {low[0] + float(tile.x * tileCells - border) * cell, low[1], low[2] + float(tile.z * tileCells - border) * cell};
  const float to[3] = {from[0] + float(side) * cell, high[1], from[2] + float(side) * cell};

  const int triangles = int(tile.soup.size() / 9);
  std::vector<int> indices(tile.soup.size() / 3);
  for (size_t i = 0; i < indices.size(); i++) indices[i] = int(i);
  std::vector<unsigned char> areas(tile.soup.size() / 9);
  Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  rcCreateHeightfield(&context, *solid, side, side, from, to, cell, kCellHeight);
  rcMarkWalkableTriangles(&context, kSlope, tile.soup.data(), 3 * triangles, indices.data(), triangles, areas.data());
  rcRasterizeTriangles(&context, tile.soup.data(), areas.data(), triangles, *solid, climb);
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);

  Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
  rcErodeWalkableArea(&context, radius, *open);
  rcBuildDistanceField(&context, *open);
  rcBuildRegions(&context, *open, border, 8 * 8, 20 * 20);
  Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  rcBuildContours(&context, *open, 1.3f, int(12 / cell), *contours);
  if (contours->nconts == 0) return;
  Owned<rcPolyMesh> polys(rcAllocPolyMesh(), rcFreePolyMesh);
  rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polys);
  Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  rcBuildPolyMeshDetail(&context, *polys, *open, 6 * cell, kCellHeight, *detail);
  std::fill_n(polys->flags, polys->npolys, 1);

  dtNavMeshCreateParams p = {};
  p.verts = polys->verts, p.vertCount = polys->nverts, p.nvp = polys->nvp;
  p.polys = polys->polys, p.polyAreas = polys->areas, p.polyFlags = polys->flags, p.polyCount = polys->npolys;
  p.detailMeshes = detail->meshes, p.detailVerts = detail->verts, p.detailVertsCount = detail->nverts;
  p.detailTris = detail->tris, p.detailTriCount = detail->ntris;
  p.walkableHeight = kHeight, p.walkableRadius = kRadius, p.walkableClimb = kClimb;
  p.tileX = tile.x, p.tileY = tile.z, p.cs = cell, p.ch = kCellHeight, p.buildBvTree = true;
  std::copy_n(polys->bmin, 3, p.bmin);
  std::copy_n(polys->bmax, 3, p.bmax);
  dtCreateNavMeshData(&p, &tile.data, &tile.size);
}

// Gives each tile the triangles that lie over it and its border.
inline std::vector<Tile> divide(const Soup &soup, const float *low, const float *high, float cell, int tileCells) {
  const float side = float(tileCells) * cell, border = kRadius + 4 * cell;
  const int wide = int((high[0] - low[0]) / side) + 1, deep = int((high[2] - low[2]) / side) + 1;
  std::vector<Tile> tiles(size_t(wide * deep));
  for (size_t i = 0; i < soup.size(); i += 9) {
    float from[3], to[3];
    rcCalcBounds(&soup[i], 3, from, to);
    for (int z = std::max(0, int((from[2] - border - low[2]) / side)); z < deep && z <= int((to[2] + border - low[2]) / side); z++) {
      for (int x = std::max(0, int((from[0] - border - low[0]) / side)); x < wide && x <= int((to[0] + border - low[0]) / side); x++) {
        Tile &tile = tiles[size_t(z * wide + x)];
        tile.x = x, tile.z = z;
        tile.soup.insert(tile.soup.end(), &soup[i], &soup[i] + 9);
      }
    }
  }
  return tiles;
}

inline Owned<dtNavMesh> bake(const Soup &soup, float cell, int tileCells, int threads) {
  float low[3], high[3];
  rcCalcBounds(soup.data(), int(soup.size() / 3), low, high);
  std::vector<Tile> tiles = divide(soup, low, high, cell, tileCells);
  std::atomic<size_t> next{0};
  std::vector<std::thread> workers;
  for (int i = 0; i < threads; i++) {
    workers.emplace_back([&] {
      for (size_t k; (k = next++) < tiles.size();) {
        if (!tiles[k].soup.empty()) bakeTile(tiles[k], low, high, cell, tileCells);
      }
    });
  }
  for (std::thread &worker : workers) worker.join();

  // A polygon's reference has 22 bits for its tile and its number there.
  int maxTiles = 1;
  while (size_t(maxTiles) < tiles.size()) maxTiles *= 2;
  const float side = float(tileCells) * cell;
  const dtNavMeshParams p = {{low[0], low[1], low[2]}, side, side, maxTiles, (1 << 22) / maxTiles};
  Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  mesh->init(&p);
  for (Tile &tile : tiles) {
    if (tile.data) mesh->addTile(tile.data, tile.size, DT_TILE_FREE_DATA, 0, nullptr);
  }
  return mesh;
}
