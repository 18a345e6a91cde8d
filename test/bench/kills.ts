// node test/bench/kills.ts [KILLS] [groundplan | tofu]: how many objects a killed apply leaves unaccounted for.
import { KILL_BACKENDS, killOnce, killProject, type Tool } from '../backends/kills.ts';

const [wanted = '200', tool = 'groundplan'] = process.argv.slice(2);
const rows = [];
let seed = 0;
for (const [index, backend] of KILL_BACKENDS.entries()) {
  const share = Math.floor((Number(wanted) + KILL_BACKENDS.length - 1 - index) / KILL_BACKENDS.length);
  const row = { backend, kills: 0, objects: 0, inFlight: 0, lost: 0, killsWithLoss: 0 };
  const { project, stop } = await killProject(backend);
  while (row.kills < share) {
    const { killed, objects, inFlight, lost } = await killOnce(project, tool as Tool, ++seed);
    if (!killed) continue;
    row.kills += 1;
    row.objects += objects;
    row.inFlight += inFlight;
    row.lost += lost.length;
    row.killsWithLoss += Math.sign(lost.length);
    console.error(JSON.stringify({ seed, ...row }));
  }
  await stop();
  rows.push(row);
}
console.table(rows);
