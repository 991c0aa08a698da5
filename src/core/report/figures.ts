import { jsonText as exactText } from "../domain/json.ts";

export const NONE = "–";

/** Whole percent, but never 0% or 100% for a rate that is neither. */
export function percent(rate: number | null | undefined): string {
  if (rate === null || rate === undefined) return NONE;
  const value = rate * 100;
  if (value > 99.5 - 1e-9 && value < 100 - 1e-9) return `${Math.min(value, 99.9).toFixed(1)}%`;
  return `${magnitude(value)}%`;
}

/** A difference of rates in points, with its sign. `fine` keeps a decimal whatever the size. */
export function points(delta: number | null, fine = false): string {
  if (delta === null) return NONE;
  const value = Math.abs(delta) * 100;
  const size = fine && value >= 0.1 ? value.toFixed(1) : magnitude(value);
  return size === "0" ? size : `${delta < 0 ? "−" : "+"}${size}`;
}

export function magnitude(value: number): string {
  return value > 1e-9 && value < 0.95 ? Math.max(value, 0.1).toFixed(1) : String(Math.round(Math.abs(value)));
}

/** "−14 (−21 to −7)", with decimals where whole points would blur a narrow interval. */
export function withInterval(delta: number, [low, high]: readonly [number, number], unit = ""): string {
  const show = (value: number) => `${points(value, high - low < 0.03)}${unit}`;
  return `${show(delta)} (${show(low)} to ${show(high)})`;
}

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export function whole(count: number | null | undefined): string {
  return count === null || count === undefined ? NONE : WHOLE.format(count);
}

export function dollars(amount: number | null | undefined): string {
  if (amount === null || amount === undefined) return NONE;
  const digits = amount > 0 && amount < 0.1 ? Math.min(8, 1 - Math.floor(Math.log10(amount))) : 2;
  return `$${amount.toFixed(digits)}`;
}

export function duration(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return NONE;
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function sentence(words: string): string {
  return /[.!?…]["”)]?$/.test(words) ? words : `${words}.`;
}

/** A value from a state or a call, where `undefined` means that nothing is there. */
export function jsonText(value: unknown, indent?: number): string {
  return exactText(value, indent) ?? "(nothing)";
}
