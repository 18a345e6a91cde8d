import { create } from 'zustand';
import type { ReviewRequest, ReviewView } from '../../shared/api/review.ts';
import { attempt, onEvent } from '../api/client.ts';
import { flushTyping } from '../documents/store.ts';

export const useReview = create<{ readonly review: ReviewView | null }>(() => ({ review: null }));

onEvent('review', (review) => useReview.setState({ review }));

export function startReview(request: ReviewRequest): void {
  void flushTyping().then(() => attempt('startReview', request));
}

export function cancelReview(): void {
  void attempt('cancelReview', {});
}
