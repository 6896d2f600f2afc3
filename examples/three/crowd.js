/** @import {Point} from "../../web/client/throng.js" */
import * as codec from "@msgpack/msgpack";
import * as THREE from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { connect } from "../../web/client/throng.js";

const MOST = 4096; // people drawn
const CELL = 4; // metres along a side of the grid in which probes are looked up
const CLOTHES = [0xc8503c, 0x3c78c8, 0xe0c060, 0x50a070, 0xe8e4dc].map((hex) => new THREE.Color(hex));

const connection = await connect(new URL("/crowd/ws", location.href), { codec, role: "spectator" });
const { world } = connection.replica;
// The scene is relative to the origin, since a map's own coordinates are too large for a GPU.
const origin = new THREE.Vector3(...world.origin);
const local = (/** @type {Point} */ point) => new THREE.Vector3(...point).sub(origin);

/** @type {{probes: {at: Point, sh: number[]}[]}} */
const baked = await connection.layer("probes");
const probes = baked.probes.map(({ at, sh }) => ({ at: local(at), sh }));
const cellOf = (/** @type {number} */ x, /** @type {number} */ z) => `${Math.floor(x / CELL)} ${Math.floor(z / CELL)}`;
/** @type {Map<string, typeof probes>} Each probe is in its own cell and the eight round it. */
const cells = new Map();
for (const probe of probes) {
  for (const key of [-CELL, 0, CELL].flatMap((x) =>
    [-CELL, 0, CELL].map((z) => cellOf(probe.at.x + x, probe.at.z + z)),
  )) {
    cells.set(key, [...(cells.get(key) ?? []), probe]);
  }
}
const brightness = probes.map(({ sh }) => sh[1]).sort((a, b) => a - b);
const evenLight = 2 * Math.sqrt(Math.PI); // the first coefficient of a radiance of 1 from all round
const exposure = 0.8 * (evenLight / (brightness[Math.floor(brightness.length * 0.9)] || evenLight));

/**
 * Blends the probes near a point into a row of nine RGBA texels. It knows nothing of walls.
 * @param {THREE.Vector3} at
 * @param {Float32Array} row
 */
function sample(at, row) {
  const near = cells.get(cellOf(at.x, at.z)) ?? probes;
  const weights = near.map((probe) => 1 / (0.1 + probe.at.distanceToSquared(at)) ** 2);
  const total = weights.reduce((a, b) => a + b, 0);
  row.fill(0).fill(total ? 0 : evenLight, 0, 3);
  near.forEach(({ sh }, p) => {
    for (let i = 0; i < 27; i++) row[i + Math.floor(i / 3)] += (sh[i] * weights[p] * exposure) / total;
  });
}

// THREE.LightProbe lights nothing from r188, and was one for a whole scene. So each person has a row of this texture.
export const light = new Float32Array(MOST * 36);
const harmonics = new THREE.DataTexture(light, 9, MOST, THREE.RGBAFormat, THREE.FloatType);
const material = new THREE.ShaderMaterial({
  uniforms: { harmonics: { value: harmonics } },
  vertexShader: `
    uniform sampler2D harmonics;
    varying vec3 colour;
    #define SH(i) texelFetch(harmonics, ivec2(i, gl_InstanceID), 0).rgb
    void main() {
      vec3 n = normalize(mat3(instanceMatrix) * normal);
      // Ramamoorthi and Hanrahan (2001), as in SphericalHarmonics3.getIrradianceAt.
      vec3 irradiance = 0.886227 * SH(0) + 1.023328 * (SH(1) * n.y + SH(2) * n.z + SH(3) * n.x)
        + 0.858086 * (SH(4) * n.x * n.y + SH(5) * n.y * n.z + SH(7) * n.x * n.z)
        + SH(6) * (0.743125 * n.z * n.z - 0.247708) + 0.429043 * SH(8) * (n.x * n.x - n.y * n.y);
      colour = instanceColor * max(irradiance, 0.0) / 3.141593;
      gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    varying vec3 colour;
    void main() { gl_FragColor = linearToOutputTexel(vec4(colour, 1.0)); }`,
});
export const crowd = new THREE.InstancedMesh(
  new THREE.CapsuleGeometry(0.24, 1.2, 4, 12).translate(0, 0.84, 0),
  material,
  MOST,
);
crowd.frustumCulled = false;
crowd.setColorAt(0, CLOTHES[0]);

// The level's lightmap is not in its GLB, so a plain sky lights it, in place of its own lamps.
const level = (await new GLTFLoader().loadAsync(connection.assetURL(world.level))).scene;
level.position.sub(origin);
level.traverse((node) => node instanceof THREE.Light && node.layers.disableAll());
export const scene = new THREE.Scene().add(level, crowd, new THREE.HemisphereLight(0xffffff, 0x504a44, 2));
scene.background = new THREE.Color(0xa8c4e0);

export const renderer = new THREE.WebGLRenderer({ antialias: true });
export const camera = new THREE.PerspectiveCamera(50, 1, 0.3, 2000);
const controls = new MapControls(camera, document.body.appendChild(renderer.domElement));
controls.target = local(world.start);
camera.position.copy(controls.target).add(new THREE.Vector3(0, 6, 10));
controls.update();

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

// The crowd gathers round the camera, and nobody appears in its view.
setInterval(() => {
  const { x, y, z } = camera.getWorldDirection(new THREE.Vector3());
  const fov = 2 * Math.atan(Math.tan((camera.fov * Math.PI) / 360) * Math.hypot(1, camera.aspect));
  connection.look({
    eye: camera.position.clone().add(origin).toArray(),
    heading: Math.atan2(x, z),
    pitch: Math.asin(y),
    fov,
  });
}, 100);

const caption = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
renderer.setAnimationLoop(() => {
  const poses = connection.poses().slice(0, MOST);
  poses.forEach(({ person, position, heading }, i) => {
    const [feet, size] = [local(position), person.config.scale * (person.config.model === "child" ? 0.7 : 1)];
    crowd.setMatrixAt(
      i,
      new THREE.Matrix4()
        .makeRotationY(heading)
        .scale(new THREE.Vector3(size, size, size))
        .setPosition(feet),
    );
    crowd.setColorAt(i, CLOTHES[person.appearance % CLOTHES.length]);
    sample(feet.setY(feet.y + size), light.subarray(36 * i, 36 * (i + 1)));
  });
  crowd.count = poses.length;
  for (const buffer of [harmonics, crowd.instanceMatrix, crowd.instanceColor]) if (buffer) buffer.needsUpdate = true;
  renderer.render(scene, camera);
  caption.value = connection.error?.message ?? `${poses.length} people, ${probes.length} probes. ${world.credit}`;
});
