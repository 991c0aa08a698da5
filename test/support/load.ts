/** Limiters of so many requests a second. Each says whether a request at this time, in milliseconds, is let in. */
export const LIMITERS = {
  "fixed window"(perSecond) {
    let [window, used] = [-1, 0];
    return (now) => {
      if (Math.floor(now / 1000) !== window) [window, used] = [Math.floor(now / 1000), 0];
      return ++used <= perSecond;
    };
  },
  "sliding window"(perSecond) {
    const times = [];
    return (now) => {
      while (times[0] <= now - 1000) times.shift();
      return times.length < perSecond && times.push(now) > 0;
    };
  },
  "token bucket": (perSecond) => bucket(perSecond, perSecond),
  "small bucket": (perSecond) => bucket(perSecond, 2),
};

function bucket(perSecond, size) {
  let [tokens, last] = [size, 0];
  return (now) => {
    [tokens, last] = [Math.min(size, tokens + ((now - last) * perSecond) / 1000), now];
    return tokens >= 1 && tokens-- > 0;
  };
}

/** Runs `work` so many times, so many at once. */
export async function inParallel(count, concurrency, work) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  await Promise.all(Array.from({ length: concurrency }, worker));
  return results;
}
