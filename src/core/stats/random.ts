/** Uniform in [0, 1), the same for a seed on every platform: a Weyl sequence through a 32-bit mixer. */
export function seededRandom(seed: number): () => number {
  // Mixing the seed keeps the streams of neighbouring seeds apart.
  let state = mix(seed ^ 0x5bd1e995);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

/** A standard normal draw, by Box and Muller's method. */
export function drawNormal(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
