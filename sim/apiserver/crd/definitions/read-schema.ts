import * as E from 'fp-ts/lib/Either.js'
import { decode } from '../../../../core/objects/codecs.js'
import { renderError } from '../../../../core/objects/errors/render.js'
import { badRequest } from '../../contract/refusal.js'
import { memoisedByJson } from '../../schema/memo.js'
import { JsonSchema } from '../values/json-schema.js'
import type { Version } from './spec.js'

/** Equal schemas are one object, so that what is worked out for a node is worked out once. */
const readSchema = memoisedByJson((written: unknown) => decode(JsonSchema, written))

/** The built-in schema says nothing about what is below `items` and `additionalProperties`. */
export function schemaOf(version: Version): JsonSchema | undefined {
  if (version.schema?.openAPIV3Schema == null) return undefined
  const schema = readSchema(version.schema.openAPIV3Schema)
  if (E.isRight(schema)) return schema.right
  throw badRequest(
    `the openAPIV3Schema of version ${version.name} cannot be read: ${renderError(schema.left)}`,
  )
}
