import { PNG } from 'pngjs';

/** A tone, as 8-bit mono WAV. */
export function wav(seconds: number): Buffer {
  const rate = 8000;
  const samples = Buffer.from(Array.from({ length: seconds * rate }, (_, at) => 128 + 20 * Math.sin(at / 3)));
  const head = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....', 'latin1');
  head.writeUInt32LE(36 + samples.length, 4);
  head.writeUInt32LE(rate, 24);
  head.writeUInt32LE(rate, 28);
  head.writeUInt32LE(samples.length, 40);
  return Buffer.concat([head, samples]);
}

/** A plain grey picture. */
export function png(): Buffer {
  const picture = new PNG({ width: 300, height: 200 });
  picture.data.fill(160);
  return PNG.sync.write(picture);
}
