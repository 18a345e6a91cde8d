import { expect, test } from 'vitest';
import { scratchProject } from '../support/project.ts';

test.each(['${{ a = 1 }[split(":", login)[1]]}', '${cidrhost(upper(login), 1)}'])(
  'an error in a template file names its line, and nothing computed from a secret: %s',
  async (expression) => {
    const project = scratchProject({
      'main.tf': `
variable "login" { sensitive = true }
locals { text = templatefile("text.tftpl", { login = var.login }) }`,
      'terraform.tfvars': 'login = "admin:hunter2"',
      'text.tftpl': `first\n${expression}`,
    });
    const { stderr } = await project.groundplan('plan');
    expect(stderr).toMatch(/text\.tftpl,\s+line\s+2/);
    expect(stderr).not.toMatch(/hunter2/i);
  },
);
