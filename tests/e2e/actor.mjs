// An actor whose every joint is known, written as BVH, FBX or glTF. Lengths are in centimetres, y is up, and the
// actor faces +z, so that +x is their left. Their legs are as long as Brawl's.
const limbs = (side, x) => [
  [`${side}Shoulder`, "Chest", [3 * x, 10, 0]],
  [`${side}Arm`, `${side}Shoulder`, [15 * x, 0, 0]],
  [`${side}ForeArm`, `${side}Arm`, [0, -30, 0]],
  [`${side}Hand`, `${side}ForeArm`, [0, -27, 0], [0, -8, 0]],
  [`${side}UpLeg`, "Hips", [9 * x, 0, 0]],
  [`${side}Leg`, `${side}UpLeg`, [0, -43, 0]],
  [`${side}Foot`, `${side}Leg`, [0, -43, 0], [0, -6, 14]],
];

// Each has its name, its parent, its offset, and that of the end beyond it.
export const joints = [["Hips", null, [0, 0, 0]], ["Chest", "Hips", [0, 40, 0]], ["Neck", "Chest", [0, 14, 0]],
  ["Head", "Neck", [0, 8, 0], [0, 18, 0]], ...limbs("Left", 1), ...limbs("Right", -1)];
const childrenOf = (name) => joints.filter(([, parent]) => parent === name);

// An act gives, for a time, the hips' place as `at`, and the joints' turns as degrees about x, y and z.
const STANDING = [0, 92, 0];
export const ramp = (time, from, to) => Math.min(Math.max((time - from) / (to - from), 0), 1);

// The right arm rises from hanging to straight ahead, at an even pace, in a second.
export const point = (time) => ({ RightArm: [-90 * ramp(time, 0, 1), 0, 0] });

const timesOf = (seconds, rate) => Array.from({ length: Math.round(seconds * rate) + 1 }, (_, i) => i / rate);
const turnOf = (pose, name) => pose[name] ?? [0, 0, 0];

export function bvh(act, { seconds = 1, rate = 30, rename = (name) => name, orders = {}, scale = 1, first } = {}) {
  const scaled = (offset) => offset.map((value) => value * scale).join(" ");
  const orderOf = (name) => [...(orders[name] ?? "ZYX")];
  const listed = [];
  const branch = ([name, parent, offset, end]) => {
    listed.push(name);
    const turns = orderOf(name).map((axis) => `${axis}rotation`).join(" ");
    return [`${parent ? "JOINT" : "ROOT"} ${rename(name)}`, "{", `OFFSET ${scaled(offset)}`,
      parent ? `CHANNELS 3 ${turns}` : `CHANNELS 6 Xposition Yposition Zposition ${turns}`,
      ...childrenOf(name).flatMap(branch), ...(end ? ["End Site", "{", `OFFSET ${scaled(end)}`, "}"] : []), "}"];
  };
  const hierarchy = branch(joints[0]);
  const rows = [...(first ? [first] : []), ...timesOf(seconds, rate).map(act)].map((pose) =>
    [scaled(pose.at ?? STANDING),
      ...listed.flatMap((name) => orderOf(name).map((axis) => turnOf(pose, name)["XYZ".indexOf(axis)]))].join(" "));
  return ["HIERARCHY", ...hierarchy, "MOTION", `Frames: ${rows.length}`, `Frame Time: ${1 / rate}`, ...rows, ""]
    .join("\n");
}

// About x, then y, then z.
function quaternion(turn) {
  const [[sx, cx], [sy, cy], [sz, cz]] = turn.map((degrees) => (degrees * Math.PI) / 360)
    .map((half) => [Math.sin(half), Math.cos(half)]);
  return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz];
}

// `acts` maps each animation's name to its act and its seconds. The buffer has no uri yet.
export function gltf(acts) {
  const numbers = [];
  const accessors = [];
  const store = (rows, type) => {
    const bounds = type === "SCALAR" && { min: rows[0], max: rows.at(-1) };
    accessors.push({ bufferView: 0, byteOffset: 4 * numbers.length, componentType: 5126, count: rows.length, type,
      ...bounds });
    numbers.push(...rows.flat());
    return accessors.length - 1;
  };
  const animations = Object.entries(acts).map(([name, [act, seconds]]) => {
    const poses = timesOf(seconds, 4).map(act);
    const input = store(timesOf(seconds, 4).map((time) => [time]), "SCALAR");
    const outputs = [...joints.map(([joint]) => store(poses.map((pose) => quaternion(turnOf(pose, joint))), "VEC4")),
      store(poses.map((pose) => pose.at ?? STANDING), "VEC3")];
    return { name, samplers: outputs.map((output) => ({ input, output })),
      channels: outputs.map((_, i) => ({ sampler: i,
        target: i < joints.length ? { node: i, path: "rotation" } : { node: 0, path: "translation" } })) };
  });
  const nodes = joints.map(([name, , translation]) => {
    const children = childrenOf(name).map((child) => joints.indexOf(child));
    return { name: `mixamorig:${name}`, translation, ...(children.length > 0 && { children }) };
  });
  const data = Buffer.from(new Float32Array(numbers).buffer);
  return { data, json: { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [nodes.length] }],
    nodes: [...nodes, { name: "Armature", scale: [0.01, 0.01, 0.01], children: [0] }], animations, accessors,
    bufferViews: [{ buffer: 0, byteLength: data.length }], buffers: [{ byteLength: data.length }] } };
}

export function glb({ json, data }) {
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const text = JSON.stringify(json);
  const head = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  return Buffer.concat([Buffer.from("glTF"), words(2, 28 + head.length + data.length, head.length),
    Buffer.from("JSON"), head, words(data.length), Buffer.from("BIN\0"), data]);
}

// `pre` has the turns about x that joints have before their keys, as Maya's and Mixamo's do. The keys make up for them.
export function fbx(act, { seconds = 1, pre = {} } = {}) {
  const SECOND = 46186158000;
  const times = timesOf(seconds, 30);
  const array = (name, values) => `${name}: *${values.length} {\n a: ${values.join(",")}\n}`;
  const vector = (name, type, value) => `P: "${name}", "${type}", "", "A",${value.join(",")}`;
  const idOf = (name) => 1000 + 100 * joints.findIndex(([other]) => other === name);
  const objects = ['AnimationStack: 1, "AnimStack::Take 001", "" {\nProperties70:  {\n' +
    `P: "LocalStop", "KTime", "Time", "",${seconds * SECOND}\n}\n}`, 'AnimationLayer: 2, "AnimLayer::Base", "" {\n}'];
  const links = ['C: "OO",2,1'];
  const animate = (id, model, property, valueAt) => {
    objects.push(`AnimationCurveNode: ${id}, "AnimCurveNode::${property[4]}", "" {\n}`);
    links.push(`C: "OO",${id},2`, `C: "OP",${id},${model}, "${property}"`);
    [..."XYZ"].forEach((axis, i) => {
      objects.push(`AnimationCurve: ${id + 1 + i}, "AnimCurve::", "" {`,
        array("KeyTime", times.map((time) => Math.round(time * SECOND))),
        array("KeyValueFloat", times.map((time) => valueAt(act(time))[i])), "}");
      links.push(`C: "OP",${id + 1 + i},${id}, "d|${axis}"`);
    });
  };
  for (const [name, parent, offset] of joints) {
    const before = pre[name] ?? 0;
    objects.push(`Model: ${idOf(name)}, "Model::${name}", "LimbNode" {\nVersion: 232\nProperties70:  {`,
      vector("PreRotation", "Vector3D", [before, 0, 0]), vector("Lcl Translation", "Lcl Translation", offset), "}\n}");
    links.push(`C: "OO",${idOf(name)},${parent ? idOf(parent) : 0}`);
    animate(idOf(name) + 10, idOf(name), "Lcl Rotation",
      (pose) => turnOf(pose, name).map((degrees, axis) => (axis === 0 ? degrees - before : degrees)));
  }
  animate(idOf("Hips") + 20, idOf("Hips"), "Lcl Translation", (pose) => pose.at ?? STANDING);
  return ["; FBX 7.4.0 project file", "FBXHeaderExtension:  {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}",
    'GlobalSettings:  {\nProperties70:  {\nP: "TimeMode", "enum", "", "",6\n}\n}',
    "Objects:  {", ...objects, "}", "Connections:  {", ...links, "}", ""].join("\n");
}
