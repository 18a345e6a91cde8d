import { inModule, printModulePath, type ModulePath } from '../../../shared/address/instance.ts';

/** The id of a node named `name` (`var.x`, `output.y`, `aws_vpc.main`) in a module. */
export function nodeId(module: ModulePath, name: string): string {
  return inModule(printModulePath(module), name);
}

/** The id of the node that starts the module at `path`. */
export function callId(path: ModulePath): string {
  return printModulePath(path);
}

export function callEndId(path: ModulePath): string {
  return `${printModulePath(path)} (end)`;
}
