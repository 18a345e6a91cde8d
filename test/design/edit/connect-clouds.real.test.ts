// Connections, ranked from the real Azure and Google providers' schemas. Neither provider is ever configured.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { suggestConnections } from '../../../src-main/design/edit/connect/suggest.ts';
import { openProject } from '../../../src-main/operations/project.ts';
import { startProviders } from '../../../src-main/operations/providers.ts';
import { scratchProject, succeeds } from '../../support/project.ts';
import { NO_AZURE_OR_GOOGLE } from '../../support/toolchain.ts';
import { draftOf, node } from './drafts.ts';

const project = scratchProject({ 'providers.tf': 'provider "azurerm" {}\nprovider "google" {}\n' }, NO_AZURE_OR_GOOGLE);
let providers: ReturnType<typeof startProviders>;

beforeAll(async () => {
  await succeeds(project.groundplan('init'));
  providers = startProviders(await openProject(project));
});
afterAll(() => providers.close());

const block = (type: string, name: string) =>
  `${type.startsWith('data.') ? 'data' : 'resource'} "${type.replace('data.', '')}" "${name}" {}\n`;

async function suggested(reader: string, source: string) {
  const draft = await draftOf({ 'main.tf': block(reader, 'r') + block(source, 's') });
  const { suggestions } = await suggestConnections(draft, node(`${reader}.r`), node(`${source}.s`), (provider) =>
    providers.schema(provider),
  );
  return suggestions.map(({ blocks, argument, attribute }) => `${[...blocks, argument].join('.')} = ${attribute}`);
}

test.each([
  ['azurerm_virtual_network', 'azurerm_resource_group', 'resource_group_name = name'],
  ['azurerm_virtual_machine_extension', 'azurerm_linux_virtual_machine', 'virtual_machine_id = id'],
  ['azurerm_container_app_environment', 'azurerm_log_analytics_workspace', 'log_analytics_workspace_id = id'],
  ['azurerm_lb_rule', 'azurerm_lb', 'loadbalancer_id = id'],
  ['azurerm_lb_rule', 'azurerm_lb_probe', 'probe_id = id'],
  ['azurerm_role_assignment', 'azurerm_storage_account', 'scope = id'],
  ['azurerm_role_assignment', 'azurerm_user_assigned_identity', 'principal_id = principal_id'],
  ['azurerm_role_assignment', 'azurerm_role_definition', 'role_definition_id = role_definition_resource_id'],
  ['azurerm_role_assignment', 'data.azurerm_role_definition', 'role_definition_id = id'],
  ['azurerm_private_endpoint', 'azurerm_key_vault', 'private_service_connection.private_connection_resource_id = id'],
  ['google_compute_subnetwork', 'google_compute_network', 'network = id'],
  ['google_compute_router_nat', 'google_compute_router', 'router = name'],
  ['google_compute_region_disk', 'google_compute_snapshot', 'snapshot = id'],
  ['google_compute_global_forwarding_rule', 'google_compute_target_https_proxy', 'target = id'],
  ['google_sql_user', 'google_sql_database_instance', 'instance = name'],
  ['google_project_service', 'google_project', 'project = project_id'],
  ['google_project_iam_member', 'google_service_account', 'member = member'],
])('the first suggestion for %s and %s', async (reader, source, first) => {
  expect((await suggested(reader, source))[0]).toBe(first);
});

test("a place is offered the other block's place, and not its name", async () => {
  expect(await suggested('azurerm_route_table', 'azurerm_firewall')).toEqual(
    expect.arrayContaining(['location = location', 'resource_group_name = resource_group_name']),
  );
});
