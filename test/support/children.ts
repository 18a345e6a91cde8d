import { execFileSync } from 'node:child_process';

/** The ids of a process's own children whose command line holds `name`. */
export function childrenOf(parent: number, name: string): number[] {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return rows.flatMap((row) => {
    const [pid, ppid] = row.trim().split(/\s+/).map(Number);
    return ppid === parent && row.includes(name) ? [pid!] : [];
  });
}
