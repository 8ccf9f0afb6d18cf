// A sheet's marks, exercise by exercise.

import { counted } from "./dom";
import type { Mark, Marks } from "./protocol";

export interface Exercise extends Mark {
  name: string;
  points: number;
  hints: string[];
}

export function exercisesOf(marks: Marks | null | undefined): Exercise[] {
  if (!marks) return [];
  const { exercises, points, submissions } = marks.book;
  return submissions[0].marks.map((mark, place) => ({
    ...mark,
    name: exercises[place] ?? "",
    points: points[place] ?? 0,
    hints: marks.hints[place] ?? [],
  }));
}

export function allCount(marks: Marks): boolean {
  return exercisesOf(marks).every(({ grade }) => grade === "ok");
}

export function hasPoints(marks: Marks): boolean {
  return marks.book.points.some((points) => points !== 1);
}

/** Such as "2 of 4", in points. */
export function score({ book }: Marks): string {
  return `${book.submissions[0].score ?? 0} of ${book.out_of}`;
}

export function summary(marks: Marks): string {
  const all = exercisesOf(marks);
  const solved = all.filter(({ grade }) => grade === "ok").length;
  const points = hasPoints(marks) ? `, for ${score(marks)} points` : "";
  return `${solved} of ${counted(all.length, "exercise")} solved${points}`;
}
