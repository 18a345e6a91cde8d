// All that the page can reach of Electron: one call and one stream of events.
import { contextBridge, ipcRenderer } from 'electron';
import type { EventMessage, Transport } from '../../shared/api/transport.ts';
import { IPC_CALL, IPC_EVENT } from './ipc-names.ts';

const transport: Transport = {
  send: (call) => ipcRenderer.invoke(IPC_CALL, call),
  async listen(listener) {
    ipcRenderer.on(IPC_EVENT, (_event, message: EventMessage) => listener(message));
  },
};

contextBridge.exposeInMainWorld('groundplan', transport);
