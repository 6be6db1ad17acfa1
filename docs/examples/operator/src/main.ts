import { databases } from './controller.js'

export const controllers = [databases]
