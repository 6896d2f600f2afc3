// Package lightprobe bakes the light of a static level, for the level itself and for whatever moves through it.
//
// Describe the level as a [Scene]: a [Geometry] that casts rays, and a sky, suns and lamps.
//
// To light moving things, choose positions with [Place] or [Fill], and [Bake] them into a [Set].
// [Set.Sample] then gives the light anywhere as spherical harmonics ([SH]), without the geometry
// and without leaking through walls. [Set.Thin] drops probes that add nothing.
//
// To light the level, call [BakeLightmap]. [Lightmap.Probes] then bakes probes from the same
// solution, which is quicker and less noisy than [Bake].
//
// To keep or ship a set, use [Set.MarshalBinary]; for other engines, [Set.WriteJSON].
//
// Lengths are in metres and Y is up. Light is linear RGB, in any unit so long as it is the same
// throughout: a sky of radiance 1 gives an irradiance of π, as does a sun of π or, from one
// metre, a lamp of π. The same scene and options give the same bits on any number of workers.
//
// A lightmap is worked out in single precision, so keep the geometry within a few kilometres of zero.
// [Set.WriteJSON] adds the level's origin back.
//
// [Geometry] never gains a method. Structs gain fields, so write their literals with field names.
package lightprobe
