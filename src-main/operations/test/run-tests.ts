import { FileRunner, type TestSettings } from './file-runner.ts';
import type { CleanUp, FileResult, TestFile } from './model.ts';

export type { TestSettings };

export interface TestObserver {
  /** Before the file's objects are destroyed. */
  fileEnded(result: FileResult): Promise<void>;
  cleanedUp(cleanUp: CleanUp): void;
}

/** One file after another, each from an empty state. The project's own state is never touched. */
export async function runTests(
  files: readonly TestFile[],
  settings: TestSettings,
  observer: TestObserver,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  for (const file of files) {
    const runner = new FileRunner(file, settings);
    try {
      const result = await runner.runAll();
      results.push(result);
      await observer.fileEnded(result);
    } finally {
      for await (const cleanUp of runner.cleanUp()) observer.cleanedUp(cleanUp);
    }
  }
  return results;
}
