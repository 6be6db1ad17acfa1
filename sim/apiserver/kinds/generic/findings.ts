import {
  type FieldError,
  duplicate,
  forbidden,
  invalid,
  notSupported,
  required,
  immutable,
} from '../../contract/field-error.js'
import { dnsLabelObjections } from '../../validation/names.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { JudgedWrite } from '../../contract/kind-rules.js'

type Objector = (text: string) => readonly string[]

const NOT_NEGATIVE = 'must be greater than or equal to 0'

/** Gathers the causes of a refusal, with the checks that many fields share. */
export class Findings {
  readonly errors: FieldError[] = []

  add(errors: FieldError | readonly FieldError[]): void {
    if ('field' in errors) this.errors.push(errors)
    else for (const error of errors) this.errors.push(error)
  }

  required(field: string, detail?: string): void {
    this.errors.push(required(field, detail))
  }

  invalid(field: string, value: unknown, detail: string): void {
    this.errors.push(invalid(field, value, detail))
  }

  forbidden(field: string, detail: string): void {
    this.errors.push(forbidden(field, detail))
  }

  notSupported(field: string, value: unknown, choices: readonly string[]): void {
    this.errors.push(notSupported(field, value, choices))
  }

  unchanged(field: string, value: unknown, old: unknown): void {
    if (!jsonEqual(value, old)) this.errors.push(immutable(field, value))
  }

  /** An absent value passes, here and in the checks of numbers and choices. */
  format(field: string, value: string | undefined, objector: Objector): void {
    if (value !== undefined) for (const objection of objector(value)) this.invalid(field, value, objection)
  }

  formatEach(field: string, values: readonly string[] | undefined, objector: Objector): void {
    values?.forEach((value, index) => this.format(`${field}[${index}]`, value, objector))
  }

  requiredFormat(field: string, value: string | undefined, objector: Objector = dnsLabelObjections): void {
    if (value) this.format(field, value, objector)
    else this.required(field)
  }

  oneOf(field: string, value: string | undefined, choices: readonly string[]): void {
    if (value !== undefined && !choices.includes(value)) this.notSupported(field, value, choices)
  }

  between(field: string, value: number | undefined, min: number, max: number, detail?: string): void {
    if (value === undefined || (value >= min && value <= max)) return
    this.invalid(field, value, detail ?? `must be between ${min} and ${max}, inclusive`)
  }

  atLeast(field: string, value: number | undefined, min: number, detail: string): void {
    this.between(field, value, min, Infinity, detail)
  }

  positive(field: string, value: number | undefined): void {
    this.atLeast(field, value, 1, 'must be greater than 0')
  }

  /** For a number or a quantity. */
  notNegative(field: string, value: number | string | undefined): void {
    if (typeof value !== 'string') this.atLeast(field, value, 0, NOT_NEGATIVE)
    else if (value.startsWith('-')) this.invalid(field, value, NOT_NEGATIVE)
  }

  noneNegative<Struct>(path: string, struct: Struct, keys: readonly (keyof Struct & string)[]): void {
    for (const key of keys)
      if (Number(struct[key]) < 0) this.invalid(`${path}.${key}`, struct[key], NOT_NEGATIVE)
  }

  /** Adds the key to `seen`. */
  unique<Key>(field: string, key: Key, seen: Set<Key>, shown: unknown = key): void {
    if (seen.has(key)) this.errors.push(duplicate(field, shown))
    seen.add(key)
  }

  noBacksteps(field: string, path: string): void {
    if (path.includes('..') && path.split('/').includes('..'))
      this.invalid(field, path, "must not contain '..'")
  }

  relativePath(field: string, path: string): void {
    if (path.startsWith('/')) this.invalid(field, path, 'must be a relative path')
    this.noBacksteps(field, path)
  }
}

/** Makes a kind's `validate` of a check that reports what it finds. */
export const checkedBy =
  (check: (found: Findings, object: KubeObject, write: JudgedWrite) => void) =>
  (object: KubeObject, write: JudgedWrite): readonly FieldError[] => {
    const found = new Findings()
    check(found, object, write)
    return found.errors
  }
