// Electron's main process: it opens windows, and leaves the work to the host's engine processes.
import { join } from 'node:path';
import { app, shell } from 'electron';
import { appRoot, VERSION } from '../app-root.ts';
import { createHost, type Host } from '../host/host.ts';
import { dataFolder } from '../user-folders.ts';
import { environmentOf, handOver, onLaterLaunch, thisLaunch, type Launch } from './launch.ts';
import { setAppMenu } from './menu.ts';
import { declarePage, servePage } from './page.ts';
import { chooseFolder } from './window.ts';
import { createWindows, type Windows } from './windows.ts';

/** The same as `appId` in electron-builder.yml. Windows shows no notification without it. */
const APP_ID = 'org.groundplan.app';

async function refreshMenu(host: Host, windows: Windows, launch: Launch): Promise<void> {
  const recent = await host.recentProjects();
  const open = (folder?: string): void =>
    void windows.open(folder, windows.current()?.environment ?? environmentOf(launch));
  setAppMenu({
    stage: windows.current()?.stage(),
    recentFolders: recent.map(({ folder }) => folder),
    run: (id) => windows.current()?.tell('command', id),
    open,
    chooseAndOpen: () => void chooseFolder(windows.current()?.native).then((folder) => folder && open(folder)),
    showLicences: () => void shell.openPath(join(appRoot, 'NOTICE.txt')),
  });
}

function start(launch: Launch): Windows {
  const host = createHost(process.env);
  let quitting = false;
  const windows = createWindows(host, {
    onChange: () => void refreshMenu(host, windows, launch),
    onStaysOpen: () => (quitting = false),
  });
  servePage();
  void refreshMenu(host, windows, launch);
  void windows.open(launch.path, environmentOf(launch));

  app.on('activate', () => windows.current() ?? void windows.open(undefined, environmentOf({})));
  // Windows put off their closing to save and to ask, which cancels a quit. It is taken up again here.
  app.on('before-quit', () => (quitting = true));
  app.on('window-all-closed', () => (quitting || process.platform !== 'darwin') && app.quit());
  let stopping: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    // The engines may take a while to stop an apply, and a new start must not be handed to an app that is ending.
    app.releaseSingleInstanceLock();
    stopping ??= host.close().then(() => app.exit());
  });
  return windows;
}

function run(launch: Launch): void {
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  app.setAboutPanelOptions({ applicationName: 'Groundplan', applicationVersion: VERSION });
  declarePage();
  const started = app.whenReady().then(() => start(launch));
  const open = (later: Launch): void => void started.then((windows) => windows.open(later.path, environmentOf(later)));
  onLaterLaunch(open);
  // A folder dropped on the Dock's icon. If that starts the app, it comes before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    if (app.isReady()) open({ path });
    else launch.path = path;
  });
}

// Before the hand-over, whose lock lies in this folder.
app.setPath('userData', join(dataFolder(process.env), 'window'));
const launch = thisLaunch();
if (handOver(launch)) app.quit();
else run(launch);
