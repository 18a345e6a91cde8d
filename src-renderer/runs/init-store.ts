import { create } from 'zustand';
import type { InitView } from '../../shared/api/runs.ts';
import { onEvent } from '../api/client.ts';

export const useInit = create<{ readonly init: InitView | null }>(() => ({ init: null }));

onEvent('init', (init) => useInit.setState({ init }));
