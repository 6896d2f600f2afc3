// A DetourCrowd whose agents choose their goals as Throng's "wander" action does.
#pragma once

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <array>
#include <random>

#include "mesh.h"

class Wanderers {
 public:
  long arrivals = 0;

  // There are three floats for each start.
  Wanderers(dtNavMesh *mesh, const std::vector<float> &starts) : goals(starts.size() / 3) {
    // With the agents' own radius as the largest, DetourCrowd hangs on a large crowd.
    crowd->init(int(goals.size()), 0.5f, mesh);
    dtObstacleAvoidanceParams medium = *crowd->getObstacleAvoidanceParams(0);
    medium.velBias = 0.5f, medium.adaptiveDivs = 5, medium.adaptiveRings = 2, medium.adaptiveDepth = 2;
    crowd->setObstacleAvoidanceParams(0, &medium);

    dtCrowdAgentParams p = {};
    p.radius = 0.25f, p.height = kHeight, p.maxSpeed = kSpeed, p.maxAcceleration = 8;
    p.collisionQueryRange = 3, p.pathOptimizationRange = 30 * p.radius;
    p.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (size_t i = 0; i < goals.size(); i++) setOut(crowd->addAgent(&starts[3 * i], &p));
  }

  void step() {
    for (int i = 0; i < size(); i++) {
      const bool there = dtVdist2DSqr(position(i), goals[size_t(i)].data()) < kPassing * kPassing;
      if (there || crowd->getAgent(i)->targetState == DT_CROWDAGENT_TARGET_FAILED) {
        arrivals += there;
        setOut(i);
      }
    }
    crowd->update(0.05f, nullptr);
  }

  int size() const { return int(goals.size()); }
  const float *position(int i) const { return crowd->getAgent(i)->npos; }

 private:
  static constexpr float kSpeed = 1.34f, kLeg = 60, kPassing = 0.6f + 0.5f * kSpeed;

  Owned<dtCrowd> crowd{dtAllocCrowd(), dtFreeCrowd};
  std::vector<std::array<float, 3>> goals;
  std::minstd_rand random{1};

  // Blocks stand on the ground, and Recast takes the floor inside them for a floor.
  static bool inStreet(const float *p) {
    const auto inBlock = [](float x) { return std::fabs(std::fmod(x + 4000, 40.0f) - 20) < 14; };
    return !inBlock(p[0]) || !inBlock(p[2]);
  }

  dtPolyRef anywhereNear(const float *from, float *point) {
    const float reach[3] = {0.01f, 1, 0.01f};
    std::uniform_real_distribution<float> across(-kLeg, kLeg);
    for (dtPolyRef found = 0;;) {
      const float p[3] = {from[0] + across(random), from[1], from[2] + across(random)};
      if (dtVdist2DSqr(p, from) > kLeg * kLeg || !inStreet(p)) continue;
      crowd->getNavMeshQuery()->findNearestPoly(p, reach, crowd->getFilter(0), &found, point);
      if (found) return found;
    }
  }

  // Of three goals, a far one ahead is best.
  void setOut(int i) {
    const dtCrowdAgent *agent = crowd->getAgent(i);
    const float turn = dtVlen(agent->vel) > 0 ? std::atan2(agent->vel[0], agent->vel[2]) : float(random() % 6283) / 1000;
    const float facing[3] = {std::sin(turn), 0, std::cos(turn)};
    float most = -1e9f;
    dtPolyRef best = 0;
    for (int tries = 0; tries < 3; tries++) {
      float goal[3], way[3];
      const dtPolyRef poly = anywhereNear(agent->npos, goal);
      dtVsub(way, goal, agent->npos);
      if (const float score = dtVdot2D(way, facing) + 0.3f * dtVlen(way); score > most) {
        most = score, best = poly;
        dtVcopy(goals[size_t(i)].data(), goal);
      }
    }
    crowd->requestMoveTarget(i, best, goals[size_t(i)].data());
  }
};
