import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Command } from 'commander'
import ts from 'typescript'
import { buildProgram } from '../../adapters/cli/program.js'
import { typeReport } from './type-report.js'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const REPORT_FOLDER = join(ROOT, 'test/package/api')

const readJson = (file: string) => JSON.parse(readFileSync(join(ROOT, file), 'utf8'))

/** What a user imports, and the source file behind it. */
export const entryPoints = Object.entries<{ types?: string }>(readJson('package.json').exports).flatMap(
  ([path, { types }]) =>
    types
      ? [
          {
            name: `fleetwright${path.slice(1)}`,
            source: join(ROOT, types.replace(/^\.\/dist\/(.*)\.d\.ts$/, '$1.ts')),
          },
        ]
      : [],
)

const among = (choices?: readonly string[]) => (choices ? ` (${choices.join(', ')})` : '')

function commandLines(command: Command, path: string): string[] {
  const operands = command.registeredArguments.map((operand) => {
    const name = `${operand.name()}${operand.variadic ? '...' : ''}`
    return (operand.required ? `<${name}>` : `[${name}]`) + among(operand.argChoices)
  })
  const flags = command.options.map(
    (option) => `  ${option.flags}${among(option.argChoices)}${option.mandatory ? ' required' : ''}`,
  )
  return [
    [path, ...operands].join(' '),
    ...flags.sort(),
    ...command.commands.flatMap((each) => commandLines(each, `${path} ${each.name()}`)),
  ]
}

export function publicProgram(): ts.Program {
  const { options } = ts.convertCompilerOptionsFromJson(readJson('tsconfig.json').compilerOptions, ROOT)
  return ts.createProgram(
    entryPoints.map(({ source }) => source),
    options,
  )
}

/** The public surface as it is now, by the name of the report's file. */
export function currentReports(): Map<string, string> {
  const program = publicProgram()
  const ignore = () => undefined
  const cli = buildProgram(
    { workingFolder: ROOT, env: {}, isTerminal: false, out: ignore, err: ignore },
    ignore,
  )
  return new Map([
    ...entryPoints.map(
      ({ name, source }) => [`${name.replace('/', '-')}.txt`, typeReport(program, source)] as const,
    ),
    ['command-line.txt', `${commandLines(cli, 'fleetwright').join('\n')}\n`],
  ])
}
