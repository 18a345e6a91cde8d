// Provider functions answer later, and expressions are evaluated at once. So a call whose answer is not here yet
// gives an unknown and leaves a promise; the caller awaits that, and evaluates again.
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { error, messageOf, type SourceRange } from '../../../shared/diagnostic.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import type { Module } from '../config/model.ts';
import { FunctionError, type FunctionSpec, type Parameter } from '../functions/spec.ts';
import type { FunctionAnswer, ProviderHost, UnconfiguredProvider } from '../provider/provider.ts';
import type { FunctionParameterSchema, FunctionSchema } from '../provider/schema.ts';
import { isWhollyKnown } from '../values/inspect.ts';
import { valueToJson } from '../values/json.ts';
import { DYNAMIC } from '../values/type.ts';
import { UNKNOWN, unknownValue, type Value } from '../values/value.ts';
import type { Scope } from './scope.ts';

type Found = ReturnType<Scope['findFunction']>;
type Slot<Result> = { result?: Result; readonly arrival: Promise<void> };

const UNANSWERED: FunctionSpec = {
  parameters: [],
  variadic: { name: 'arguments', type: DYNAMIC, allowNull: true },
  returns: DYNAMIC,
  call: () => UNKNOWN,
};

/** The result if it has arrived. If not, its promise is added to `pending`. */
function ask<Result>(
  slots: Map<string, Slot<Result>>,
  key: string,
  fetch: () => Promise<Result>,
  pending: Promise<void>[],
): Result | undefined {
  const slot: Slot<Result> = slots.get(key) ?? {
    arrival: fetch().then((result) => {
      slot.result = result;
    }),
  };
  slots.set(key, slot);
  if (slot.result === undefined) pending.push(slot.arrival);
  return slot.result;
}

function parameterOf({ name, type, allowNull }: FunctionParameterSchema): Parameter {
  return { name, type, allowNull, allowDynamic: allowNull };
}

export class ProviderFunctions {
  readonly #host: ProviderHost | undefined;
  readonly #providers = new Map<string, Slot<UnconfiguredProvider | string>>();
  readonly #answers = new Map<string, Slot<FunctionAnswer>>();

  /** Without a host, every result is unknown. */
  constructor(host: ProviderHost | undefined) {
    this.#host = host;
  }

  /** `fullName` is `provider::name::function` or `provider::name::alias::function`. */
  find(fullName: string, range: SourceRange, module: Module, pending: Promise<void>[]): Found {
    const refuse = (detail: string): Found => ({ problem: error('Call to unknown function', detail, range) });
    const [, localName = '', ...rest] = fullName.split('::');
    const name = rest.at(-1);
    if (name === undefined || rest.length > 2) return refuse('Write provider::<local name>::<function>.');
    const address = module.requiredProviders.get(localName)?.provider;
    if (!address) return refuse(`To call its functions, declare the provider "${localName}" in required_providers.`);
    const host = this.#host;
    const provider =
      host && ask(this.#providers, printProvider(address), () => host.unconfigured(address).catch(messageOf), pending);
    if (provider === undefined) return { spec: UNANSWERED };
    if (typeof provider === 'string') return refuse(provider);
    const schema = provider.schema.functions.get(name);
    if (schema) return { spec: this.#spec(address, provider, name, schema, pending) };
    return refuse(
      `The provider "${localName}" has no function "${name}".${didYouMean(name, provider.schema.functions.names())}`,
    );
  }

  #spec(
    address: ProviderAddress,
    provider: UnconfiguredProvider,
    name: string,
    schema: FunctionSchema,
    pending: Promise<void>[],
  ): FunctionSpec {
    const call = (values: readonly Value[]): Value => {
      if (!values.every(isWhollyKnown)) return unknownValue(schema.returns);
      const key = [printProvider(address), name, ...values.map((value) => valueToJson(value, DYNAMIC))].join('\n');
      const answer = ask(this.#answers, key, () => provider.callFunction(name, values), pending);
      if (answer?.error) throw new FunctionError(answer.error.text, answer.error.argument);
      return answer?.value ?? unknownValue(schema.returns);
    };
    const { parameters, variadic, returns } = schema;
    return { parameters: parameters.map(parameterOf), variadic: variadic && parameterOf(variadic), returns, call };
  }
}
