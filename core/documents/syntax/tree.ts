export const MAX_DEPTH = 200
export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`

export interface Properties {
  readonly anchor?: string
  /** Of YAML's own tags, only the name: `int` for `!!int`. */
  readonly tag?: string
}

interface Written {
  readonly offset: number
  properties?: Properties
}

export interface Scalar extends Written {
  readonly type: 'plain' | 'text'
  readonly text: string
}

export interface Alias extends Written {
  readonly type: 'alias'
  readonly name: string
}

export interface List extends Written {
  readonly type: 'list'
  readonly items: readonly Node[]
}

export interface Mapping extends Written {
  readonly type: 'map'
  readonly entries: readonly (readonly [key: Node, value: Node])[]
}

export type Node = Scalar | Alias | List | Mapping

export const emptyAt = (offset: number): Scalar => ({ type: 'plain', offset, text: '' })

/** Ends the reading of a document. Its message quotes nothing of the file, which may hold secrets. */
export class NotYaml extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message)
  }
}

/** Ends the reading of a file. */
export class LimitExceeded extends NotYaml {}
