/** The calls whose names differ between protocols. Their messages have the same field numbers in both. */
export const RENAMED_METHODS = {
  5: {
    schema: 'GetSchema',
    validateConfig: 'PrepareProviderConfig',
    configure: 'Configure',
    stop: 'Stop',
    validate: {
      managed: 'ValidateResourceTypeConfig',
      data: 'ValidateDataSourceConfig',
      ephemeral: 'ValidateEphemeralResourceConfig',
    },
  },
  6: {
    schema: 'GetProviderSchema',
    validateConfig: 'ValidateProviderConfig',
    configure: 'ConfigureProvider',
    stop: 'StopProvider',
    validate: {
      managed: 'ValidateResourceConfig',
      data: 'ValidateDataResourceConfig',
      ephemeral: 'ValidateEphemeralResourceConfig',
    },
  },
} as const;
