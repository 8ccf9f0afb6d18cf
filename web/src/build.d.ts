// scripts/bundle.js gives these their values.
declare const EXAMPLES: { file: string; text: string }[];
declare const WORKER_SOURCE: string;
