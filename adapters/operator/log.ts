import { type Logger, pino } from 'pino'
import { type Fields, isFields, valueAt } from '../../core/objects/json/fields.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import type { LogLevel } from '../../core/programs/effects.js'
import { type ApiRequest, type ApiResponse, writesSecret } from '../../core/programs/wire.js'

const REMEMBERED_REFUSALS = 256
/** JSON leaves these bare, and a terminal would act on them. */
const BARE_CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g
const RBAC_REFUSAL = /^secrets( "[^"]*")? is forbidden: User "[^"]*" cannot \w+ resource "secrets"/
const TAKEN_KEYS = ['level', 'time', 'instance', 'msg', 'controller', 'target', 'stack']

/** JSON lines. It is given names and messages only, never a body or a kubeconfig. */
export class Log {
  private readonly logger: Logger
  private readonly refusals = new Set<string>()
  /** Ends the line that pino is writing. A controller's fields go past pino, which would round large integers. */
  private ending = '}'

  constructor(instance: string, level: LogLevel, write: (line: string) => void) {
    const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`
    this.logger = pino(
      {
        level,
        base: { instance },
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      { write: (line) => write((line.trimEnd().slice(0, -1) + this.ending).replace(BARE_CONTROLS, escape)) },
    )
  }

  write(
    level: LogLevel,
    message: string,
    fields: { readonly stack?: string; [key: string]: unknown } = {},
    controllersFields: Fields = {},
  ): void {
    if (!this.logger.isLevelEnabled(level)) return
    const stack = fields.stack && this.withoutRefusals(fields.stack)
    const members = Object.entries(controllersFields).map(([key, value]) => {
      const name = TAKEN_KEYS.includes(key) ? `fields.${key}` : key
      return `,${JSON.stringify(name)}:${stringifyJson(this.filtered(value))}`
    })
    this.ending = `${members.join('')}}`
    this.logger[level]({ ...fields, stack }, this.withoutRefusals(message))
  }

  /** A server or webhook may quote the Secret that it refuses, so its words are kept out of later lines. */
  noteAnswer(request: ApiRequest, { status, body }: ApiResponse): void {
    if (status < 400 || !writesSecret(request)) return
    const message = valueAt(body, 'message')
    if (typeof message !== 'string' || message === '' || RBAC_REFUSAL.test(message)) return
    if (status === 404 || valueAt(body, 'reason') === 'AlreadyExists') return
    this.refusals.delete(message)
    this.refusals.add(message)
    for (const oldest of this.refusals)
      if (this.refusals.size > REMEMBERED_REFUSALS) this.refusals.delete(oldest)
  }

  private filtered(value: unknown): unknown {
    if (typeof value === 'string') return this.withoutRefusals(value)
    if (Array.isArray(value)) return value.map((item) => this.filtered(item))
    if (!isFields(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, this.filtered(field)]))
  }

  private withoutRefusals(text: string): string {
    // The longest first: one may hold another.
    return [...this.refusals]
      .filter((refusal) => text.includes(refusal))
      .sort((left, right) => right.length - left.length)
      .reduce((rest, refusal) => rest.replaceAll(refusal, '(hidden, as it may quote a Secret)'), text)
  }
}
