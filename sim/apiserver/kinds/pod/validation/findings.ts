import {
  type FieldError,
  duplicate,
  forbidden,
  invalid,
  notSupported,
  required,
} from '../../../contract/field-error.js'
import { dnsLabelObjections } from '../../../validation/names.js'

type Objector = (text: string) => readonly string[]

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

  /** An absent value passes, here and in the checks of numbers and choices. */
  format(field: string, value: string | undefined, objector: Objector): void {
    if (value !== undefined) for (const objection of objector(value)) this.invalid(field, value, objection)
  }

  requiredFormat(field: string, value: string | undefined, objector: Objector = dnsLabelObjections): void {
    if (value) this.format(field, value, objector)
    else this.required(field)
  }

  oneOf(field: string, value: string | undefined, choices: readonly string[]): void {
    if (value !== undefined && !choices.includes(value)) this.errors.push(notSupported(field, value, choices))
  }

  between(field: string, value: number | undefined, min: number, max: number, detail?: string): void {
    if (value === undefined || (value >= min && value <= max)) return
    this.invalid(field, value, detail ?? `must be between ${min} and ${max}, inclusive`)
  }

  notNegative(field: string, value: number | undefined): void {
    this.between(field, value, 0, Infinity, 'must be greater than or equal to 0')
  }

  /** Adds the value to `seen`. */
  unique(field: string, value: string, seen: Set<string>): void {
    if (seen.has(value)) this.errors.push(duplicate(field, value))
    seen.add(value)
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
