import { create } from 'zustand';
import { testsAreRunning, type TestsView } from '../../shared/api/tests.ts';
import { onEvent } from '../api/client.ts';
import { onTextChange } from '../project/store.ts';

interface TestsStore {
  readonly tests: TestsView | null;
  /** The code has changed since they were started. */
  readonly outdated: boolean;
}

export const useTests = create<TestsStore>(() => ({ tests: null, outdated: false }));

onEvent('tests', (tests) =>
  useTests.setState((before) => ({ tests, outdated: before.outdated && testsAreRunning(before.tests) })),
);
onTextChange(() => useTests.setState({ outdated: true }));
