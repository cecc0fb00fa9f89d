<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.skein</groupId>
    <artifactId>skein</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>skein-operators</artifactId>
  <description>The kernel compiler and the relational operators</description>

  <dependencies>
    <dependency>
      <groupId>dev.skein</groupId>
      <artifactId>skein-functions</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skein</groupId>
      <artifactId>skein-exchange</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skein</groupId>
      <artifactId>skein-storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
