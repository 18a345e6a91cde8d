import { create } from 'zustand';
import type { TestsView } from '../../shared/api/tests.ts';
import { onEvent } from '../api/client.ts';

export const useTests = create<{ readonly tests: TestsView | null }>(() => ({ tests: null }));

onEvent('tests', (tests) => useTests.setState({ tests }));
