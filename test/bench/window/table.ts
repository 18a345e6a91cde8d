// The benchmark's tables, printed row by row as Markdown.
import { percentile, type Lap } from './stopwatch.ts';

export function printRow(...cells: string[]) {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...cells: string[]) {
  console.log();
  printRow(...cells);
  console.log(`|${'---|'.repeat(cells.length)}`);
}

export function ms(time: number) {
  return `${Math.round(time).toLocaleString('en')} ms`;
}

export function verdict(goal: string, isMet: boolean) {
  return `${goal}, ${isMet ? 'met' : 'missed'}`;
}

export function printLapHeading() {
  printHeading('Action', 'Painted, median', 'Painted, 95th percentile', 'On screen, 95th percentile', 'Goal');
}

/** Returns the figure that the goal is about. */
export function printLaps(action: string, laps: readonly Lap[], goal?: number) {
  const painted = laps.map((lap) => lap.painted);
  const shown = laps.map((lap) => lap.shown);
  const slow = percentile(painted, 0.95);
  const judged = goal === undefined ? '' : verdict(ms(goal), slow <= goal);
  printRow(action, ms(percentile(painted, 0.5)), ms(slow), ms(percentile(shown, 0.95)), judged);
  return slow;
}
