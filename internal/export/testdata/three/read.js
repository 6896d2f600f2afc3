// Reads a folder of exports with three.js, and prints what it finds as JSON.
//
//   node read.js DIR '[[x, y, z], …]'
//
// The second argument lists the normals at which each probe's irradiance is wanted.
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {BufferGeometryLoader, Mesh, Points, SphericalHarmonics3, Triangle, Vector3} from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';
import {OBJLoader} from 'three/addons/loaders/OBJLoader.js';

/** @import {Object3D} from 'three' */

const [dir, normalsText] = process.argv.slice(2);

/** @param {string} name */
const text = name => readFileSync(join(dir, name), 'utf8');

/**
 * @param {Object3D} root
 * @param {string} name
 */
function named(root, name) {
  const found = root.getObjectByName(name);
  if (!found) throw new Error(`nothing is named ${name}`);
  return found;
}

/**
 * Returns the world position of each corner of each triangle, or of each point.
 * @param {Object3D} object
 */
function vertices(object) {
  if (!(object instanceof Mesh || object instanceof Points)) throw new Error(`${object.name} has no vertices`);
  const positions = object.geometry.getAttribute('position');
  /** @type {number[]} */
  const order = [...(object.geometry.index?.array ?? Array(positions.count).keys())];
  return order.map(i => object.localToWorld(new Vector3().fromBufferAttribute(positions, i)));
}

/**
 * @param {Object3D} navmesh
 * @param {Vector3} start
 * @param {Vector3[]} points
 * @param {Vector3[]} probes
 */
function layout(navmesh, start, points, probes) {
  const corners = vertices(navmesh);
  const faces = corners.filter((_, i) => i % 3 === 0).map((a, i) => new Triangle(a, corners[3 * i + 1], corners[3 * i + 2]));
  return {
    start: start.toArray(),
    points: points.map(p => p.toArray()),
    probes: probes.map(p => p.toArray()),
    faces: faces.map(f => [f.a.toArray(), f.b.toArray(), f.c.toArray()]),
  };
}

/** @type {{at: number[], sh: number[]}[]} */
const probes = JSON.parse(text('probes.json')).probes;
/** @type {number[][]} */
const points = JSON.parse(text('spawn-points.json')).points;
/** @type {number[][]} */
const normals = JSON.parse(normalsText);
/** @param {number[]} xyz */
const vector = xyz => new Vector3().fromArray(xyz);

const navmesh = new BufferGeometryLoader().parse(JSON.parse(text('navmesh.json')));
const obj = new OBJLoader().parse(text('throng.obj'));
const {scene} = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(join(dir, 'throng.glb'))).buffer, '');
/** @param {string} name */
const children = name => named(scene, name).children.map(node => node.getWorldPosition(new Vector3()));

console.log(JSON.stringify({
  irradiance: probes.map(({sh}) => {
    const harmonics = new SphericalHarmonics3().fromArray(sh);
    return normals.map(n => harmonics.getIrradianceAt(vector(n), new Vector3()).toArray());
  }),
  layouts: {
    three: layout(new Mesh(navmesh), vector(navmesh.userData.start), points.map(vector), probes.map(p => vector(p.at))),
    gltf: layout(named(scene, 'navmesh'), named(scene, 'start').position, children('spawn_points'), children('light_probes')),
    obj: layout(named(obj, 'navmesh'), vertices(named(obj, 'start'))[0], vertices(named(obj, 'spawn_points')), vertices(named(obj, 'light_probes'))),
  },
}));
