// Package jvm has the rules for the libraries of Java, Kotlin and the other JVM languages.
package jvm
