// Tells the system about an apply: progress on the task bar, no sleep meanwhile, and a notification at the end.
import { Notification, powerSaveBlocker, type BrowserWindow } from 'electron';
import { isUnderWay, type RunView } from '../../shared/api/runs.ts';
import { describeEnd, fractionDone } from './run-summary.ts';

const NO_PROGRESS = -1;

export function signalRuns(window: BrowserWindow): (run: RunView | null, project: string) => void {
  /** Set while a run is under way. */
  let sleepBlocker: number | undefined;
  /** Held, as one that is collected no longer reports its click. */
  let notification: Notification | undefined;

  function allowSleep(): void {
    if (sleepBlocker !== undefined) powerSaveBlocker.stop(sleepBlocker);
    sleepBlocker = undefined;
  }

  window.once('closed', allowSleep);
  return (run, project) => {
    if (run && isUnderWay(run)) {
      sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
      return window.setProgressBar(fractionDone(run));
    }
    // A reload hears of the last run again.
    if (sleepBlocker === undefined) return;
    allowSleep();
    window.setProgressBar(NO_PROGRESS);
    const end = run && describeEnd(run, project);
    if (!end || window.isFocused()) return;
    notification = new Notification(end).on('click', () => window.isDestroyed() || window.show());
    notification.show();
  };
}
