import { backendContract } from './contract.ts';

backendContract({
  type: 'local',
  setUp: () => ({ settings: 'path = "states/shop.json"\nworkspace_dir = "states/spaces"' }),
  lockOutlivesRun: false,
  workspaces: true,
});
