import { BrowserWindow, dialog, nativeTheme, shell } from 'electron';
import type { Outcome } from '../../shared/api/channel.ts';
import { error } from '../../shared/diagnostic.ts';
import { preloadScript } from '../app-root.ts';
import type { Host, HostedWindow } from '../host/host.ts';
import { IPC_CALL, IPC_EVENT } from './ipc-names.ts';
import { isOurPage, PAGE } from './page.ts';

const WRONG_SENDER: Outcome = { refused: [error('Refused', "Only Groundplan's own page may call it.")] };

/** The page never goes anywhere else, and links open only as https, in the browser. */
function confineNavigation({ webContents }: BrowserWindow): void {
  webContents.on('will-navigate', (event, url) => {
    if (!isOurPage(url)) event.preventDefault();
  });
  webContents.setWindowOpenHandler(({ url }) => {
    if (url.startsWith('https://')) void shell.openExternal(url);
    return { action: 'deny' };
  });
}

function askBeforeClosing(window: BrowserWindow, hosted: HostedWindow): void {
  window.on('close', (event) => {
    if (!hosted.isApplying()) return;
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'An apply is under way',
      detail: 'Closing stops it: changes that have started are finished and saved, and the rest are left out.',
      buttons: ['Keep applying', 'Stop and close'],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice === 0) event.preventDefault();
    else void hosted.call({ channel: 'stopRun', request: { force: false } });
  });
  // The page's own guard is for browser tabs; here the question above has been asked, and a reload finds the run again.
  window.webContents.on('will-prevent-unload', (event) => event.preventDefault());
}

export function openWindow(host: Host, folder?: string): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#161a22' : '#ffffff',
    autoHideMenuBar: true,
    webPreferences: {
      preload: preloadScript,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // Its dictionaries would be downloaded.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  const hosted = host.attach({
    send: (message) => webContents.isDestroyed() || webContents.send(IPC_EVENT, message),
    async chooseFolder() {
      const chosen = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] });
      return chosen.filePaths[0];
    },
  });
  webContents.ipc.handle(IPC_CALL, ({ senderFrame }, message: unknown) =>
    senderFrame === webContents.mainFrame && isOurPage(senderFrame.url) ? hosted.call(message) : WRONG_SENDER,
  );
  confineNavigation(window);
  askBeforeClosing(window, hosted);
  window.once('closed', () => hosted.detach());
  void window.loadURL(folder === undefined ? PAGE : `${PAGE}#${new URLSearchParams({ folder }).toString()}`);
  return window;
}
