// The functions of src/lib.rs, for the type checker.

export function initSync(options: { module: WebAssembly.Module }): void;
export function answer(name: string, request: string): string;
export function glyphs(): string;
export function work(task: string, needs: string[]): string;

export class Run {
  constructor(order: string, versions: string);
  take(task: string, result: string): void;
  advance(): string;
  report(): string;
}
