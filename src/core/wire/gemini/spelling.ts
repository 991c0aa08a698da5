// Google's APIs take a field's name in camel case or in snake case, and clients use both.
import type { Fields } from "../fields.ts";

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The spelling under which the object has the field, or would get it. */
export function keyIn(fields: Fields, name: string): string {
  return snakeCase(name) in fields ? snakeCase(name) : name;
}

export function fieldIn(fields: Fields, name: string): unknown {
  return fields[keyIn(fields, name)];
}
