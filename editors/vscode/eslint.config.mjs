import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist'] },
  { extends: [js.configs.recommended], languageOptions: { globals: globals.node } },
  { files: ['media/*.js'], languageOptions: { globals: { ...globals.browser, acquireVsCodeApi: 'readonly' } } },
  { files: ['src/**/*.ts'], extends: [ts.configs.strictTypeChecked], languageOptions: { parserOptions: { projectService: true } } },
);
