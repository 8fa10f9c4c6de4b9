// What the page uses of program.js, which Emscripten writes.

export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  stat(path: string): { mode: number; size: number; mtime: Date; ino: number };
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
}

export interface Program {
  FS: FileSystem;
  ENV: Record<string, string>;
  page: import("./page.js").Page;
  /** Returns why the program cannot go on, or nothing if it can. */
  frame(): string;
}

export default function createProgram(options: {
  wasmBinary: ArrayBuffer;
  preRun: ((program: Program) => void)[];
}): Promise<Program>;
