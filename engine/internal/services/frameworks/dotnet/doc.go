// Package dotnet has the rules for the libraries of C# and the other .NET languages.
package dotnet
