// Times the way from an input event to the frame that shows its result.
import type { Page } from '@playwright/test';

/** Milliseconds until the page has painted the frame, and until the browser has put it on the screen. */
export interface Lap {
  readonly painted: number;
  readonly shown: number;
}

/** Runs in the page. */
export function installStopwatch() {
  /** Element Timing reports when new text reaches the screen, so a dot is added to the frame that is being made. */
  async function endOfFrame() {
    const dot = document.createElement('div');
    dot.textContent = '.';
    dot.setAttribute('elementtiming', 'frame');
    dot.style.cssText = 'position:fixed;top:0;left:0;width:8px;height:20px;contain:strict;z-index:9999';
    const entry = await new Promise((resolve) => {
      new PerformanceObserver((list, observer) => {
        const found = list.getEntries().find(({ element }) => element === dot);
        if (!found) return;
        observer.disconnect();
        resolve(found);
      }).observe({ type: 'element' });
      document.body.append(dot);
    });
    dot.remove();
    return { painted: entry.paintTime, shown: entry.presentationTime };
  }

  /** Resolves for the first frame in which the page passes the test. */
  function frameWith(isThere) {
    return new Promise((resolve) => {
      const look = () => (isThere() ? resolve(endOfFrame()) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    });
  }

  function start(eventType, isThere) {
    if (isThere()) throw new Error('The result is there before the input.');
    globalThis.stopwatch.lap = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`Nothing came of the ${eventType}: ${isThere}`)), 20_000);
      async function time({ timeStamp }) {
        const { painted, shown } = await frameWith(isThere);
        resolve({ painted: painted - timeStamp, shown: shown - timeStamp });
      }
      addEventListener(eventType, (event) => void time(event), { capture: true, once: true });
    });
  }

  globalThis.stopwatch = { start, frameWith };
}

/** `result` is an expression that turns true in the page when the input has had its effect. */
export async function timeInput(page: Page, eventType: string, result: string, act: () => Promise<unknown>) {
  await page.evaluate(`stopwatch.start(${JSON.stringify(eventType)}, () => ${result})`);
  await act();
  return page.evaluate<Lap>('stopwatch.lap');
}

export function present(selector: string) {
  return `document.querySelector(${JSON.stringify(selector)})`;
}

export function percentile(numbers: readonly number[], share: number) {
  return numbers.toSorted((left, right) => left - right)[Math.ceil(numbers.length * share) - 1]!;
}
