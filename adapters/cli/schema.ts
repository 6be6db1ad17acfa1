import { scenarioCodec } from '../../sim/scenario/scenario.js'
import { configCodec } from '../operator/config.js'
import { EXIT, type Io } from './terminal/io.js'

const FORMATS = {
  scenario: { title: 'Fleetwright scenario', codec: scenarioCodec },
  config: { title: 'Fleetwright configuration', codec: configCodec },
}

/** `fleetwright schema`: a file format as JSON Schema, from the codec that reads it. */
export function schema(format: keyof typeof FORMATS, io: Io): number {
  const { title, codec } = FORMATS[format]
  io.out(
    `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', title, ...codec.jsonSchema }, null, 2)}\n`,
  )
  return EXIT.passed
}
