/** The encoder would wrap a seed that is out of range, and so play another match. */
export function checkSeed(seed: string): void {
  if (!/^\d+$/.test(seed) || BigInt(seed) >= 2n ** 64n) throw new Error("--seed must be from 0 to 2^64 - 1");
}
