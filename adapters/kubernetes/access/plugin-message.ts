import { stripVTControlCharacters } from 'node:util'
import { escapeLine } from '../../../core/objects/text/terminal.js'

const HIDDEN = '(hidden)'
const READ_LENGTH = 4096
const SHOWN_LENGTH = 600
/** Hiding every `1` and `true` would leave nothing to read. */
const MIN_SECRET_LENGTH = 5
const SECRET_NAME = /token|secret|passw|passphrase|pwd|credential|key|assertion|cookie|signature/i
const NOT_SECRET_NAME = /^(old)?pwd$/i

const PEM = /-----BEGIN [^]*?(?:-----END [A-Z ]*-----|$)/g

/** What is a credential by its shape. The first group stays. */
const SHAPES: readonly RegExp[] = [
  /(:\/\/)[^\s/]{1,500}(?=@)/g,
  /(authorization["']?[:=]).+/gi,
  // `token: expired` is more often a sentence than a field, so a plain word stays.
  /((?:token|secret|key|keydata|credentials?)["']?: +)(?!(?:[a-z]{1,15}|\w{1,20}:)[,.:;]?(?:\s|$))(?:"[^"]*"|'[^']*'|\S+)/gi,
  /((?:password|passphrase)["']?: +)(?:"[^"]*"|'[^']*'|\S+)/gi,
  /(\b(?:bearer|basic|token|secret|password)(?: is)? ["']?)(?![a-z]{1,15}(?![\w+/=~-]|\.\w))[\w+/=.~-]{5,}/gi,
  /((?:token|secret|password|passphrase|key|keydata|assertion|signature|sig)["']?(?:\s*=\s*|:(?=\S)))(?:"[^"]*"|'[^']*'|[^\s&]+)/gi,
  /()\b(?:eyJ|k8s-aws-v1\.|ya29\.|sha256~)[\w.~+/=-]+/g,
  /()\b[a-z0-9]{6}\.(?=[a-z]*\d)[a-z0-9]{16}\b/g,
]

/** Paths and names are long too, but not in one piece that mixes letters and digits. */
const isOpaque = (word: string): boolean =>
  word.split(/[-_/.]/).some((part) => part.length >= 20 && /\d/.test(part) && /[a-z]/i.test(part)) ||
  (word.length >= 32 && !word.startsWith('/') && [/\d/, /[a-z]/, /[A-Z]/].every((kind) => kind.test(word)))

interface PluginRun {
  readonly args: readonly string[]
  readonly env: NodeJS.ProcessEnv
  /** Whatever else must not be repeated. */
  readonly secrets: readonly string[]
  readonly stdout: string
  readonly stderr: string
}

/** Standard output is where credentials go: the values if it is JSON, and otherwise every word. */
function printedSecrets(stdout: string): readonly string[] {
  const values = Array.from(stdout.matchAll(/"(?:token|clientKeyData)"\s*:\s*"([^"]*)/g), ([, value = '']) =>
    value.split('\\n'),
  )
  return stdout.trimStart().startsWith('{') ? values.flat() : [...values.flat(), ...stdout.split(/\s+/)]
}

function secretsOf({ args, env, secrets, stdout }: PluginRun): readonly string[] {
  const fromArgs = args.flatMap((arg, index) => {
    const [, flag = '', value = args[index + 1] ?? ''] = /^(-[^=]*)(?:=([^]*))?$/.exec(arg) ?? []
    return SECRET_NAME.test(flag) ? [value] : []
  })
  const fromEnv = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && !NOT_SECRET_NAME.test(name) ? [value] : [],
  )
  return [
    ...new Set([...secrets, ...fromArgs, ...fromEnv, ...printedSecrets(stdout.slice(0, 4 * READ_LENGTH))]),
  ]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((left, right) => right.length - left.length)
}

/** What a plugin wrote to standard error, as one short line without what is or looks like a credential. */
export function pluginMessage(run: PluginRun): string {
  const unknown = secretsOf(run).reduce(
    (rest, secret) => rest.replaceAll(secret, HIDDEN),
    stripVTControlCharacters(run.stderr).replace(PEM, HIDDEN),
  )
  // A cut may part a credential from what gives it away, so the words at the cuts go too.
  const [start, end] = [unknown.slice(0, READ_LENGTH), unknown.slice(-READ_LENGTH)]
  const ends =
    unknown.length > 2 * READ_LENGTH
      ? `${start.replace(/\S+$/, '')}\n${end.replace(/^\S*\s*\S*/, '')}`
      : unknown
  const line = SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), ends)
    .replace(/[\w+/-]{20,}=*/g, (word) => (isOpaque(word) ? HIDDEN : word))
    .replace(/\s+/g, ' ')
    .trim()
  // A usage error starts with its cause, and a stack trace ends with it.
  const half = SHOWN_LENGTH / 2
  return escapeLine(line.length > SHOWN_LENGTH ? `${line.slice(0, half)} ... ${line.slice(-half)}` : line)
}
