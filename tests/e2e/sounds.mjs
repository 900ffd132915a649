// Writes small WAV and FLAC files from their specifications, and imports them.
import { kiln, save } from "./kiln.mjs";

export const provenance = ["--author", "Ada", "--licence", "CC0-1.0", "--source", "A test", "--ai", "no"];
export const codes = (result) => result.diagnostics.map(({ code }) => code);

let imports = 0;

// Imports one file into a new soundset, with its provenance stated. The result has its one `clip`.
export function bring(name, bytes, ...options) {
  const result = kiln("import", "sound", save(name, bytes), "-o", `sets/${++imports}.json`, ...provenance, ...options);
  return { ...result, clip: result.clips?.[0] };
}

export const sine = ({ hertz = 1000, amplitude = 0.1, seconds = 0.5, rate = 48000 } = {}) =>
  Float64Array.from({ length: Math.round(seconds * rate) },
    (_, i) => amplitude * Math.sin((2 * Math.PI * hertz * i) / rate));

function numbers(...pairs) {
  return Buffer.concat(pairs.map(([size, value]) => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return bytes;
  }));
}

export const chunk = (name, body) =>
  Buffer.concat([Buffer.from(name), numbers([4, body.length]), body, Buffer.alloc(body.length % 2)]);

function pcm(channels, bits, float) {
  const size = bits / 8;
  const top = 2 ** (bits - 1);
  const data = Buffer.alloc(channels[0].length * channels.length * size);
  for (let i = 0; i * size < data.length; i++) {
    const sample = channels[i % channels.length][Math.floor(i / channels.length)];
    const whole = Math.max(-top, Math.min(top - 1, Math.round(sample * top)));
    if (float) {
      data[bits === 64 ? "writeDoubleLE" : "writeFloatLE"](sample, i * size);
    } else if (bits === 8) {
      data[i] = whole + top;
    } else {
      data.writeIntLE(whole, i * size, size);
    }
  }
  return data;
}

// `speakers` is the mask of an extensible header. `before` and `after` are further chunks.
export function wav(channels, { rate = 48000, bits = 16, float = false, speakers, before = [], after = [] } = {}) {
  const tag = float ? 3 : 1;
  const frame = (channels.length * bits) / 8;
  const plain = numbers([2, speakers ? 0xfffe : tag], [2, channels.length], [4, rate], [4, rate * frame], [2, frame],
    [2, bits]);
  const extension = speakers ? [numbers([2, 22], [2, bits], [4, speakers], [4, tag]),
    Buffer.from("00001000800000aa00389b71", "hex")] : [];
  return chunk("RIFF", Buffer.concat([Buffer.from("WAVE"), ...before,
    chunk("fmt ", Buffer.concat([plain, ...extension])), chunk("data", pcm(channels, bits, float)), ...after]));
}

function crc(bytes, width, polynomial) {
  let sum = 0;
  for (const byte of bytes) {
    sum ^= byte << (width - 8);
    for (let bit = 0; bit < 8; bit++) {
      sum = ((sum << 1) ^ (sum >> (width - 1) ? polynomial : 0)) & ((1 << width) - 1);
    }
  }
  return sum;
}

// Mono, in 16 bits. A block is its samples, or a number for one that holds that value throughout.
export function flac(blocks, { rate = 48000, size = 4800, stated = blocks.length * size } = {}) {
  const info = Buffer.alloc(34);
  info.writeUInt16BE(size, 0);
  info.writeUInt16BE(size, 2);
  info.writeBigUInt64BE((BigInt(rate) << 44n) | (15n << 36n) | BigInt(stated), 10);
  const frames = blocks.map((block, index) => {
    const header = [0xff, 0xf8, 0x70, 0x08, ...Buffer.from(String.fromCodePoint(index)),
      (size - 1) >> 8, (size - 1) & 255];
    const samples = pcm([block.length ? block : [block]], 16).swap16();
    const frame = Buffer.concat([Buffer.from([...header, crc(header, 8, 0x07), block.length ? 2 : 0]), samples]);
    return Buffer.concat([frame, numbers([2, crc(frame, 16, 0x8005)]).swap16()]);
  });
  return Buffer.concat([Buffer.from("fLaC"), Buffer.from([0x80, 0, 0, info.length]), info, ...frames]);
}
