export const IPC_CALL = 'groundplan:call';
export const IPC_EVENT = 'groundplan:event';
export const IPC_DROP = 'groundplan:drop';
